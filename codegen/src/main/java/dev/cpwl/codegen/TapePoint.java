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
        Draft.helper("layer", "Runs the sums of a layer together, and skips operands that are 0.")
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
                    int terms = code[first++];
                    int results = first + terms;
                    int count = end - results;
                    $arrays:T.fill(sums, 0, count, $nothing:L);
                    for (int from = 0; from < terms; from += 64) {
                      long live = 0;
                      for (int i = $math:T.min(from + 64, terms) - 1; i >= from; i--) {
                        long size = $double:T.doubleToRawLongBits(values[code[first + i]]) << 1;
                        live = live << 1 | (size | -size) >>> 63;
                      }
                      for (int left = $long:T.bitCount(live); left >= 4; left -= 4) {
                        int a = from + $long:T.numberOfTrailingZeros(live);
                        int b = from + $long:T.numberOfTrailingZeros(live &= live - 1);
                        int c = from + $long:T.numberOfTrailingZeros(live &= live - 1);
                        int d = from + $long:T.numberOfTrailingZeros(live &= live - 1);
                        live &= live - 1;
                        addFour(sums, count,
                            values[code[first + a]], columns[column + a], values[code[first + b]], columns[column + b],
                            values[code[first + c]], columns[column + c], values[code[first + d]], columns[column + d]);
                      }
                      for (; live != 0; live &= live - 1) {
                        int a = from + $long:T.numberOfTrailingZeros(live);
                        addOne(sums, count, values[code[first + a]], columns[column + a]);
                      }
                    }
                    $real:T[] constants = columns[column + terms];
                    for (int sum = 0; sum < count; sum++) {
                      values[code[results + sum]] = sums[sum] + constants[sum];
                    }
                    """)));
  }
}
