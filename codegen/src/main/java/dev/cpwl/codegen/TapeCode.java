package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Tape;
import java.util.Locale;
import java.util.Map;

/** The loops that run a {@link Tape}: on one point, on a block of rows, and for slopes. */
final class TapeCode {
  private static final String SEARCH =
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
  }

  int slots() {
    return tape.slots();
  }

  /** Adds {@code run}, which needs two rows of scratch. */
  void point() {
    String extreme =
        """
        $real:T best = $math:T.PICK(values[code[first]], values[code[first + 1]]);
        for (int i = first + 2; i < end; i++) {
          best = $math:T.PICK(best, values[code[i]]);
        }
        values[result] = best;
        """;
    CodeBlock loop =
        loop(
            Map.of(
                Tape.Op.SUM,
                """
                $real:T sum = $nothing:L;
                for (int i = first; i < end; i++) {
                  sum += weights[weight++] * values[code[i]];
                }
                values[result] = sum + weights[weight++];
                """,
                Tape.Op.MAX,
                extreme.replace("PICK", "max"),
                Tape.Op.MIN,
                extreme.replace("PICK", "min"),
                Tape.Op.ABS,
                "values[result] = $math:T.abs(values[code[first]]);\n",
                Tape.Op.LOOKUP,
                "values[result] = curve(values[code[first]], " + SEARCH + ");\n",
                Tape.Op.LAYER,
                """
                int terms = code[end + 2];
                layer(values, work[1], end, code[first], result);
                weight += code[first] * (terms + 1);
                end += code[first] * (terms + 3);
                """));
    draft.add(
        Draft.helper("run", "Fills in the outputs, which follow the inputs in work[0].")
            .addParameter(draft.matrix(), "work")
            .addStatement("$T values = work[0]", draft.vector())
            .addCode(loop));
    if (tape.ops().contains(Tape.Op.LAYER)) {
      layer();
    }
  }

  private void layer() {
    draft
        .tables()
        .add("COLUMNS", "The weights of layers, by operand.", tape.columns(), draft.precision());
    draft.add(
        Draft.helper("layer", "Runs the count sums from CODE[at] together.")
            .addParameter(draft.vector(), "values")
            .addParameter(draft.vector(), "sums")
            .addParameter(int.class, "at")
            .addParameter(int.class, "count")
            .addParameter(int.class, "column")
            .addCode(
                draft.code(
                    """
                    int[] code = $tables:T.CODE;
                    $real:T[][] columns = $tables:T.COLUMNS;
                    int end = at + 3 + code[at + 2];
                    int i = at + 3;
                    $arrays:T.fill(sums, 0, count, $nothing:L);
                    for (; i + 4 <= end; i += 4) {
                      addFour(sums, count, values[code[i]], columns[column++], values[code[i + 1]], columns[column++],
                          values[code[i + 2]], columns[column++], values[code[i + 3]], columns[column++]);
                    }
                    for (; i < end; i++) {
                      addOne(sums, count, values[code[i]], columns[column++]);
                    }
                    $real:T[] constants = columns[column];
                    for (int row = 0, result = at + 1; row < count; row++, result += end - at) {
                      values[code[result]] = sums[row] + constants[row];
                    }
                    """)));
    accumulators();
  }

  /** Adds {@code runBlock}, which needs a row of scratch for each slot. */
  void block() {
    String extreme =
        """
        PICK(work[result], count, work[code[first]], work[code[first + 1]]);
        for (int i = first + 2; i < end; i++) {
          PICK(work[result], count, work[result], work[code[i]]);
        }
        """;
    CodeBlock loop =
        loop(
            Map.of(
                Tape.Op.SUM,
                """
                $real:T[] sums = work[result];
                int i = first;
                $arrays:T.fill(sums, 0, count, $nothing:L);
                for (; i + 4 <= end; i += 4) {
                  addFour(sums, count, weights[weight++], work[code[i]], weights[weight++], work[code[i + 1]],
                      weights[weight++], work[code[i + 2]], weights[weight++], work[code[i + 3]]);
                }
                for (; i < end; i++) {
                  addOne(sums, count, weights[weight++], work[code[i]]);
                }
                addConstant(sums, count, weights[weight++]);
                """,
                Tape.Op.MAX,
                extreme.replace("PICK", "max"),
                Tape.Op.MIN,
                extreme.replace("PICK", "min"),
                Tape.Op.ABS,
                "abs(work[result], count, work[code[first]]);\n",
                Tape.Op.LOOKUP,
                """
                for (int row = 0; row < count; row++) {
                  work[result][row] = curve(work[code[first]][row], weights[weight], code[first + 1],
                      code[first + 2], code[first + 3], code[first + 4], code[first + 5]);
                }
                weight++;
                """));
    draft.add(
        Draft.helper("runBlock", "Fills in the outputs' columns, which follow the inputs' in work.")
            .addParameter(draft.matrix(), "work")
            .addParameter(int.class, "count")
            .addCode(loop));
    if (tape.ops().contains(Tape.Op.SUM)) {
      accumulators();
      kernel("addConstant", "to[row] += constant", "constant");
    }
    if (tape.ops().contains(Tape.Op.MAX)) {
      kernel("max", "to[row] = $math:T.max(a[row], b[row])", "a[]", "b[]");
    }
    if (tape.ops().contains(Tape.Op.MIN)) {
      kernel("min", "to[row] = $math:T.min(a[row], b[row])", "a[]", "b[]");
    }
    if (tape.ops().contains(Tape.Op.ABS)) {
      kernel("abs", "to[row] = $math:T.abs(a[row])", "a[]");
    }
  }

  private void accumulators() {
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

  private void kernel(String name, String statement, String... parameters) {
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

  /**
   * Adds {@code runSlopes}, which needs two rows of scratch. It carries each value's derivative in
   * one direction. Where operands tie, a max follows the one that rises fastest and a min the one
   * that falls fastest, so kinks that cancel leave no trace.
   */
  void slopes() {
    String extreme =
        """
        int best = code[first];
        $real:T value = values[best];
        for (int i = first + 1; i < end; i++) {
          int next = code[i];
          value = $math:T.PICK(value, values[next]);
          if (values[next] BEATS values[best] || values[next] == values[best] && slopes[next] BEATS slopes[best]) {
            best = next;
          }
        }
        values[result] = value;
        slopes[result] = slopes[best];
        """;
    CodeBlock loop =
        loop(
            Map.of(
                Tape.Op.SUM,
                """
                $real:T sum = $nothing:L;
                $real:T slope = 0;
                for (int i = first; i < end; i++) {
                  sum += weights[weight] * values[code[i]];
                  slope += weights[weight++] * slopes[code[i]];
                }
                values[result] = sum + weights[weight++];
                slopes[result] = slope;
                """,
                Tape.Op.MAX,
                extreme.replace("PICK", "max").replace("BEATS", ">"),
                Tape.Op.MIN,
                extreme.replace("PICK", "min").replace("BEATS", "<"),
                Tape.Op.ABS,
                """
                $real:T x = values[code[first]];
                $real:T slope = slopes[code[first]];
                values[result] = $math:T.abs(x);
                slopes[result] = x == 0 ? $math:T.abs(slope) : x < 0 ? -slope : slope;
                """,
                Tape.Op.LOOKUP,
                """
                $real:T x = values[code[first]];
                $real:T slope = slopes[code[first]];
                int row = segment(slope < 0 ? $math:T.nextDown(x) : x + 0, weights[weight], code[first + 1],
                    code[first + 2], code[first + 3], code[first + 4], code[first + 5]);
                slopes[result] = slope * $tables:T.SEGMENTS[row + 2];
                """
                    + "values[result] = curve(x, "
                    + SEARCH
                    + ");\n"));
    draft.add(
        Draft.helper("runSlopes", "Fills in values in work[0], and their derivatives in work[1].")
            .addParameter(draft.matrix(), "work")
            .addStatement("$T values = work[0]", draft.vector())
            .addStatement("$T slopes = work[1]", draft.vector())
            .addCode(loop));
  }

  /** The loop over instructions, with those of the cases that occur. */
  private CodeBlock loop(Map<Tape.Op, String> cases) {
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
      String template = cases.get(op);
      if (template != null) {
        code.add("case $L: { // $L\n$>", op.code(), op.name().toLowerCase(Locale.ROOT))
            .add(draft.code(template))
            .addStatement("break")
            .endControlFlow();
      }
    }
    return code.add("default:\n  break;\n")
        .endControlFlow()
        .addStatement("at = end")
        .endControlFlow()
        .build();
  }
}
