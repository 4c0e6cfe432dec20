package dev.cpwl.compiler;

import dev.cpwl.runtime.Evaluator;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Compiles, calls and drops evaluators in a process of its own, and counts those that stay. */
final class Reloader {
  private Reloader() {}

  public static void main(String[] arguments) {
    List<WeakReference<Class<?>>> classes = new ArrayList<>();
    for (int version = 0; version < Integer.parseInt(arguments[0]); version++) {
      classes.add(callAndDrop(version));
    }
    System.gc();
    long left = classes.stream().filter(reference -> reference.get() != null).count();
    System.out.println(classes.size() + " evaluators, " + left + " classes left");
  }

  private static WeakReference<Class<?>> callAndDrop(int version) {
    Evaluator evaluator =
        new CpwlCompiler().compile("function f(x) = max(x, " + version + ");").evaluator();
    for (int call = 0; call < 1000; call++) {
      if (evaluator.evaluate(-1)[0] != version) {
        throw new AssertionError("version " + version + " gave another's value");
      }
    }
    return new WeakReference<>(evaluator.getClass());
  }
}
