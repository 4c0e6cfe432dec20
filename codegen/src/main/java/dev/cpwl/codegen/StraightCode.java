package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Slots;
import dev.cpwl.codegen.plan.Statements;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Straight-line code for one point, in one method or in several. */
final class StraightCode {
  private final Draft draft;
  private final Statements lines;
  private final Plan plan;

  StraightCode(Draft draft, Statements lines) {
    this.draft = draft;
    this.lines = lines;
    this.plan = lines.plan();
  }

  /**
   * The whole computation. Every input is read before any output is written.
   *
   * @param locals a name for each input
   * @param sources the expression for an input; its local's own name if it is a parameter
   * @param sinks the start of the statement that delivers an output
   */
  CodeBlock body(
      NameAllocator scope,
      List<String> locals,
      IntFunction<String> sources,
      IntFunction<String> sinks) {
    int[] uses = plan.uses();
    CodeBlock.Builder code = CodeBlock.builder();
    Map<Integer, String> names = new HashMap<>();
    for (int input = 0; input < plan.inputs(); input++) {
      names.put(input, locals.get(input));
      if (uses[input] > 0 && !locals.get(input).equals(sources.apply(input))) {
        code.addStatement("$T $L = $L", draft.real(), locals.get(input), sources.apply(input));
      }
    }
    Expressions expressions =
        new Expressions(draft, lines, v -> Objects.requireNonNull(names.get(v)));
    for (int root : lines.roots()) {
      int output = plan.outputs().indexOf(root);
      CodeBlock value = expressions.of(root);
      if (output < 0 || uses[root] > 1) {
        String name = scope.newName("t" + (names.size() - plan.inputs()));
        names.put(root, name);
        code.addStatement("$T $L = $L", draft.real(), name, value);
        value = CodeBlock.of("$L", name);
      }
      if (output >= 0) {
        code.addStatement("$L $L", sinks.apply(output), value);
      }
    }
    return code.build();
  }

  /** Adds {@code run}, which calls a method for each run of statements; gives its scratch size. */
  int split(List<List<Integer>> methods) {
    Slots slots = lines.slots();
    BitSet shared = new BitSet();
    plan.outputs().forEach(shared::set);
    methods.forEach(method -> imports(method).forEach(shared::set));
    Expressions expressions = new Expressions(draft, lines, value -> "t" + value);
    MethodSpec.Builder run =
        Draft.helper("run", "Fills in the outputs, which follow the inputs in work[0].")
            .addParameter(draft.matrix(), "work");
    IntStream.range(0, methods.size()).forEach(i -> run.addStatement("part$L(work[0])", i));
    draft.add(run);
    for (int i = 0; i < methods.size(); i++) {
      MethodSpec.Builder part =
          Draft.helper("part" + i, "As many steps as the JIT compiler takes in one method.")
              .addParameter(draft.vector(), "values");
      for (int value : imports(methods.get(i))) {
        part.addStatement("$T t$L = values[$L]", draft.real(), value, slots.of(value));
      }
      for (int root : methods.get(i)) {
        part.addStatement("$T t$L = $L", draft.real(), root, expressions.of(root));
        if (shared.get(root)) {
          part.addStatement("values[$L] = t$L", slots.of(root), root);
        }
      }
      draft.add(part);
    }
    return slots.count();
  }

  /** The values that a method reads and does not compute. */
  private List<Integer> imports(List<Integer> method) {
    return method.stream()
        .flatMap(root -> lines.reads(root).stream())
        .filter(value -> value < method.get(0))
        .distinct()
        .toList();
  }
}
