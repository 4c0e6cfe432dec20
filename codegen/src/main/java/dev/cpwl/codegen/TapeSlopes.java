package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import dev.cpwl.codegen.plan.Tape;
import java.util.Map;

/** The loop that differentiates a tape. */
final class TapeSlopes {
  private static final String EXTREME =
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

  private TapeSlopes() {}

  /**
   * Adds {@code runSlopes}, which needs two rows of scratch. It carries each value's derivative in
   * one direction. Where operands tie, a max follows the one that rises fastest and a min the one
   * that falls fastest, so kinks that cancel leave no trace.
   */
  static void write(Draft draft, TapeCode tape) {
    CodeBlock loop =
        tape.loop(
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
                EXTREME.replace("PICK", "max").replace("BEATS", ">"),
                Tape.Op.MIN,
                EXTREME.replace("PICK", "min").replace("BEATS", "<"),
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
                    + TapeCode.SEARCH
                    + ");\n",
                Tape.Op.LAYER,
                """
                int results = first + 1 + code[first];
                for (int row = 0; row < end - results; row++) {
                  int column = result;
                  $real:T sum = $nothing:L;
                  $real:T slope = 0;
                  for (int i = first + 1; i < results; i++) {
                    sum += $tables:T.COLUMNS[column][row] * values[code[i]];
                    slope += $tables:T.COLUMNS[column++][row] * slopes[code[i]];
                  }
                  values[code[results + row]] = sum + $tables:T.COLUMNS[column][row];
                  slopes[code[results + row]] = slope;
                }
                """));
    draft.add(
        Draft.helper("runSlopes", "Fills in values in work[0], and their derivatives in work[1].")
            .addParameter(draft.matrix(), "work")
            .addStatement("$T values = work[0]", draft.vector())
            .addStatement("$T slopes = work[1]", draft.vector())
            .addCode(loop));
  }
}
