package dev.cpwl.codegen.jvm;

import dev.cpwl.codegen.kernel.PointKernel;
import dev.cpwl.codegen.kernel.Searches;
import dev.cpwl.codegen.kernel.TapeKernel;
import dev.cpwl.codegen.kernel.TapeLoop;
import dev.cpwl.codegen.loop.Entry;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Tape;

/** The code that runs a plan from its tape. All of it shares one copy of the tape's tables. */
final class Taped {
  private final Searches searches;
  private final TapeLoop loop;
  private final VectorLoops vectors;
  private final DenseLayers layers;
  private final TapeKernel point;

  Taped(Plan plan, Searches searches) {
    this.searches = searches;
    loop = new TapeLoop(new Tape(plan));
    vectors = new VectorLoops(Math.max(Blocks.MAX_ROWS, loop.tape().widest()));
    layers = new DenseLayers(loop, vectors);
    point = new TapeKernel(plan, loop, searches, () -> layers);
  }

  TapeKernel point() {
    return point;
  }

  /** Fills in a batch block by block or, if that cannot be done, with the code for one row. */
  Entry batch(Batch batch, PointKernel row) {
    Tape tape = loop.tape();
    return Batch.fitsBlock(tape.slots()) && !tape.kinds().contains(Tape.Kind.GRID)
        ? batch.byBlock(Blocks.taped(loop, searches, layers, vectors), tape.slots())
        : batch.byRow(row);
  }
}
