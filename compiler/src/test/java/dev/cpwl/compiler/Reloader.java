package dev.cpwl.compiler;

import dev.cpwl.runtime.Evaluator;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Compiles, calls and drops evaluators in a process of its own, and counts those that stay. */
final class Reloader {
  /** The JIT compiler holds on to a class while it compiles one of its methods. */
  private static final int COLLECTIONS = 50;

  private Reloader() {}

  public static void main(String[] arguments) throws InterruptedException {
    List<WeakReference<Class<?>>> classes = new ArrayList<>();
    for (int version = 0; version < Integer.parseInt(arguments[0]); version++) {
      classes.add(callAndDrop(version));
    }
    int made = classes.size();
    for (int attempt = 0; attempt < COLLECTIONS && !classes.isEmpty(); attempt++) {
      Thread.sleep(100);
      System.gc();
      classes.removeIf(reference -> reference.get() == null);
    }
    System.out.println(made + " evaluators, " + classes.size() + " classes left");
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
