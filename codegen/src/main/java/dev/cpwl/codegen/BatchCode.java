package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.codegen.plan.Shape;
import dev.cpwl.codegen.plan.Statements;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The body of {@code evaluateBatch}. C2 vectorises only short loops whose arrays share one index,
 * so rows are copied into columns of scratch a block at a time.
 */
final class BatchCode {
  /** Longer blocks leave the cache, and shorter ones spend their time starting loops. */
  private static final int MAX_ROWS = 512;

  private static final int MIN_ROWS = 32;

  /** The most numbers in a thread's block. */
  private static final int MAX_NUMBERS = 1 << 19;

  private final Draft draft;
  private final Scratch scratch;
  private final PointCode point;

  BatchCode(Draft draft, Scratch scratch, PointCode point) {
    this.draft = draft;
    this.scratch = scratch;
    this.point = point;
  }

  Body body(Blueprint blueprint, Supplier<TapeCode> tape) {
    if (blueprint.shape() == Shape.TREE) {
      return byRow(
          CodeBlock.builder()
              .beginControlFlow("for (; to - row >= $1L; row += $1L)", TreeCode.LANES)
              .addStatement("searchLanes(inputs, outputs, row, work)")
              .endControlFlow()
              .build());
    }
    Optional<Statements> loops = blueprint.loops();
    if (blueprint.shape() == Shape.UNROLLED
        && (!blueprint.plan().tables().isEmpty()
            || loops.filter(few -> few.roots().size() == 1).isPresent())) {
      // A search is not vectorised, and a single loop needs no columns of its own.
      return Body.plain(
          CodeBlock.builder()
              .beginControlFlow("for (int row = from; row < to; row++)")
              .add(point.unrolled("[row]"))
              .endControlFlow()
              .build());
    }
    if (loops.isPresent()) {
      return byBlock(LoopCode.write(draft, loops.get()));
    }
    if (tape.get().slots() > MAX_NUMBERS / MIN_ROWS) {
      return byRow(CodeBlock.of(""));
    }
    TapeBlock.write(draft, tape.get());
    return byBlock(tape.get().slots());
  }

  private Body byBlock(int columns) {
    int rows = Math.min(MAX_ROWS, Integer.highestOneBit(MAX_NUMBERS / columns));
    scratch.needBlock(columns, rows);
    return Body.using(
        Scratch.Kind.BLOCK,
        draft.code(
            """
            for (int row = from; row < to; ) {
              int count = $math:T.min($rows:L, to - row);
              for (int i = 0; i < INPUTS; i++) {
                $system:T.arraycopy(inputs[i], row, work[i], 0, count);
              }
              runBlock(work, count);
              for (int i = 0; i < OUTPUTS; i++) {
                $system:T.arraycopy(work[INPUTS + i], 0, outputs[i], row, count);
              }
              row += count;
            }
            """,
            Map.of("rows", rows)));
  }

  /** Evaluates one by one the rows that some faster code leaves. */
  private Body byRow(CodeBlock faster) {
    draft.add(
        Draft.helper("gather", "Copies a row into x.")
            .returns(draft.vector())
            .addParameter(draft.matrix(), "inputs")
            .addParameter(int.class, "row")
            .addParameter(draft.vector(), "x")
            .beginControlFlow("for (int i = 0; i < INPUTS; i++)")
            .addStatement("x[i] = inputs[i][row]")
            .endControlFlow()
            .addStatement("return x"));
    draft.add(
        Draft.helper("scatter", "Copies the outputs among some values into a row.")
            .addParameter(draft.vector(), "values")
            .addParameter(draft.matrix(), "outputs")
            .addParameter(int.class, "row")
            .beginControlFlow("for (int i = 0; i < OUTPUTS; i++)")
            .addStatement("outputs[i][row] = values[INPUTS + i]")
            .endControlFlow());
    return Body.using(
        Scratch.Kind.POINT,
        CodeBlock.builder()
            .addStatement("int row = from")
            .add(faster)
            .beginControlFlow("for (; row < to; row++)")
            .addStatement("gather(inputs, row, work[0])")
            .addStatement(point.compute())
            .addStatement("scatter(work[0], outputs, row)")
            .endControlFlow()
            .build());
  }
}
