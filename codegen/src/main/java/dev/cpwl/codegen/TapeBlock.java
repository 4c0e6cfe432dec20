package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import dev.cpwl.codegen.plan.Tape;
import java.util.Map;

/** The loop that runs a tape on a block of rows, each instruction as a vectorised loop. */
final class TapeBlock {
  private TapeBlock() {}

  /** Adds {@code runBlock}, which needs a row of scratch for each slot. */
  static void write(Draft draft, TapeCode tape) {
    String extreme =
        """
        PICK(work[result], count, work[code[first]], work[code[first + 1]]);
        for (int i = first + 2; i < end; i++) {
          PICK(work[result], count, work[result], work[code[i]]);
        }
        """;
    CodeBlock loop =
        tape.loop(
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
                """,
                Tape.Op.LAYER,
                "layerBlock(work, count, first, end, result);\n"));
    draft.add(
        Draft.helper("runBlock", "Fills in the outputs' columns, which follow the inputs' in work.")
            .addParameter(draft.matrix(), "work")
            .addParameter(int.class, "count")
            .addCode(loop));
    if (tape.has(Tape.Op.LAYER)) {
      layerBlock(draft);
    }
    if (tape.has(Tape.Op.SUM) || tape.has(Tape.Op.LAYER)) {
      tape.accumulators();
      tape.kernel("addConstant", "to[row] += constant", "constant");
    }
    if (tape.has(Tape.Op.MAX)) {
      tape.kernel("max", "to[row] = $math:T.max(a[row], b[row])", "a[]", "b[]");
    }
    if (tape.has(Tape.Op.MIN)) {
      tape.kernel("min", "to[row] = $math:T.min(a[row], b[row])", "a[]", "b[]");
    }
    if (tape.has(Tape.Op.ABS)) {
      tape.kernel("abs", "to[row] = $math:T.abs(a[row])", "a[]");
    }
  }

  private static void layerBlock(Draft draft) {
    draft.add(
        Draft.helper("layerBlock", "Adds a few operands to every sum while they are in the cache.")
            .addParameter(draft.matrix(), "work")
            .addParameter(int.class, "count")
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
                    for (int result = results; result < end; result++) {
                      $arrays:T.fill(work[code[result]], 0, count, $nothing:L);
                    }
                    for (; i + 4 <= results; i += 4, column += 4) {
                      for (int sum = 0; sum < end - results; sum++) {
                        addFour(work[code[results + sum]], count,
                            columns[column][sum], work[code[i]], columns[column + 1][sum], work[code[i + 1]],
                            columns[column + 2][sum], work[code[i + 2]], columns[column + 3][sum], work[code[i + 3]]);
                      }
                    }
                    for (int sum = 0; sum < end - results; sum++) {
                      $real:T[] sums = work[code[results + sum]];
                      for (int rest = i; rest < results; rest++) {
                        addOne(sums, count, columns[column + rest - i][sum], work[code[rest]]);
                      }
                      addConstant(sums, count, columns[column + results - i][sum]);
                    }
                    """)));
  }
}
