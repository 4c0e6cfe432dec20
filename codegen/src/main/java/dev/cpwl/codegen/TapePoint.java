package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import dev.cpwl.codegen.plan.Tape;
import java.util.Map;

/** The loop that runs a tape on one point. */
final class TapePoint {
  private TapePoint() {}

  /** Adds {@code run}, which needs two rows of scratch. */
  static void write(Draft draft, TapeCode tape) {
    String extreme =
        """
        $real:T best = $math:T.PICK(values[code[first]], values[code[first + 1]]);
        for (int i = first + 2; i < end; i++) {
          best = $math:T.PICK(best, values[code[i]]);
        }
        values[result] = best;
        """;
    CodeBlock loop =
        tape.loop(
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
                "values[result] = curve(values[code[first]], " + TapeCode.SEARCH + ");\n",
                Tape.Op.LAYER,
                "layer(values, work[1], first, end, result);\n"));
    draft.add(
        Draft.helper("run", "Fills in the outputs, which follow the inputs in work[0].")
            .addParameter(draft.matrix(), "work")
            .addStatement("$T values = work[0]", draft.vector())
            .addCode(loop));
    if (tape.has(Tape.Op.LAYER)) {
      layer(draft);
      tape.accumulators();
    }
  }

  private static void layer(Draft draft) {
    draft.add(
        Draft.helper("layer", "Runs the sums of a layer together, a few operands at a time.")
            .addParameter(draft.vector(), "values")
            .addParameter(draft.vector(), "sums")
            .addParameter(int.class, "first")
            .addParameter(int.class, "end")
            .addParameter(int.class, "column")
            .addCode(
                draft.code(
                    """
                    int[] code = $tables:T.CODE;
                    $real:T[][] columns = $tables:T.COLUMNS;
                    int i = first + 1;
                    int results = i + code[first];
                    int count = end - results;
                    $arrays:T.fill(sums, 0, count, $nothing:L);
                    for (; i + 4 <= results; i += 4) {
                      addFour(sums, count,
                          values[code[i]], columns[column++], values[code[i + 1]], columns[column++],
                          values[code[i + 2]], columns[column++], values[code[i + 3]], columns[column++]);
                    }
                    for (; i < results; i++) {
                      addOne(sums, count, values[code[i]], columns[column++]);
                    }
                    $real:T[] constants = columns[column];
                    for (int sum = 0; sum < count; sum++) {
                      values[code[results + sum]] = sums[sum] + constants[sum];
                    }
                    """)));
  }
}
