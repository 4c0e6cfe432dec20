package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Tape;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The tables of a {@link Tape}, and what the loops that run it have in common. */
final class TapeCode {
  /** The arguments of a search, after the first. */
  static final String SEARCH =
      "weights[weight++], code[first + 1], code[first + 2],\n"
          + "    code[first + 3], code[first + 4], code[first + 5]";

  private final Draft draft;
  private final Tape tape;

  TapeCode(Draft draft, Plan plan) {
    this.draft = draft;
    this.tape = new Tape(plan);
    Tables tables = draft.tables();
    tables.add(
        "CODE", "Instructions: a kind, the result's slot, a count, the operands.", tape.code());
    tables.add("WEIGHTS", "The instructions' numbers, in order.", tape.weights(), plan.precision());
    if (tape.ops().contains(Tape.Op.LAYER)) {
      tables.add("COLUMNS", "The weights of layers, by operand.", tape.columns(), plan.precision());
    }
  }

  int slots() {
    return tape.slots();
  }

  boolean has(Tape.Op op) {
    return tape.ops().contains(op);
  }

  /** Adds the loops that add multiples of one array, or of four, to another. */
  void accumulators() {
    kernel("addOne", "to[row] += p * a[row]", "p", "a[]");
    kernel(
        "addFour",
        "to[row] = to[row] + p * a[row] + q * b[row] + r * c[row] + s * d[row]",
        "p",
        "a[]",
        "q",
        "b[]",
        "r",
        "c[]",
        "s",
        "d[]");
  }

  /** Adds a loop over {@code to}. A parameter whose name ends in brackets is an array. */
  void kernel(String name, String statement, String... parameters) {
    MethodSpec.Builder method =
        Draft.helper(name, "A loop that the JIT compiler vectorises.")
            .addParameter(draft.vector(), "to")
            .addParameter(int.class, "count");
    for (String parameter : parameters) {
      TypeName type = parameter.endsWith("[]") ? draft.vector() : draft.real();
      method.addParameter(type, parameter.replace("[]", ""));
    }
    draft.add(
        method
            .beginControlFlow("for (int row = 0; row < count; row++)")
            .addStatement(draft.code(statement))
            .endControlFlow());
  }

  /** The loop over instructions, with those of the cases that occur. */
  CodeBlock loop(Map<Tape.Op, String> cases) {
    CodeBlock.Builder code =
        draft
            .code(
                """
                int[] code = $tables:T.CODE;
                $real:T[] weights = $tables:T.WEIGHTS;
                int weight = 0;
                """)
            .toBuilder()
            .beginControlFlow("for (int at = 0; at < code.length; )")
            .addStatement("int result = code[at + 1]")
            .addStatement("int first = at + 3")
            .addStatement("int end = first + code[at + 2]")
            .beginControlFlow("switch (code[at])");
    for (Tape.Op op : tape.ops()) {
      code.add("case $L: { // $L\n$>", op.code(), op.name().toLowerCase(Locale.ROOT))
          .add(draft.code(Objects.requireNonNull(cases.get(op))))
          .addStatement("break")
          .endControlFlow();
    }
    return code.add("default:\n  break;\n")
        .endControlFlow()
        .addStatement("at = end")
        .endControlFlow()
        .build();
  }
}
