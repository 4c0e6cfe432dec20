package dev.cpwl.codegen.jvm;

import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.codegen.kernel.DomainGuard;
import dev.cpwl.codegen.kernel.Kernels;
import dev.cpwl.codegen.kernel.PointKernel;
import dev.cpwl.codegen.kernel.Searches;
import dev.cpwl.codegen.kernel.StraightKernel;
import dev.cpwl.codegen.kernel.TapeKernel;
import dev.cpwl.codegen.kernel.TapeLoop;
import dev.cpwl.codegen.kernel.TreeKernel;
import dev.cpwl.codegen.loop.Entry;
import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.codegen.plan.CodeShape;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Statements;
import dev.cpwl.codegen.plan.Tape;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Signature;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The code for the JVM: the entries that every target has, split to fit HotSpot's limits, and also
 * {@code evaluate} and {@code evaluateBatch}.
 */
public final class JvmKernels {
  /** A batch with more loops than this runs from a tape. */
  private static final int MAX_LOOPS = 64;

  /** C2 vectorises a loop only if it may unroll it, which it does for a body of this weight. */
  private static final int LOOP_BODY = 10;

  private final Blueprint blueprint;
  private final Signature signature;
  private final Kernels kernels;

  private JvmKernels(Blueprint blueprint) {
    this.blueprint = blueprint;
    signature = blueprint.program().signature();
    kernels = new Kernels(blueprint);
  }

  public static Unit unit(Blueprint blueprint) {
    JvmKernels jvm = new JvmKernels(blueprint);
    return blueprint.plan().map(jvm::ofPlan).orElseGet(jvm::ofTree);
  }

  private Unit ofTree() {
    TreeKernel tree = new TreeKernel(blueprint.tree().orElseThrow(), blueprint.options());
    boolean inLanes = tree.scratch().isEmpty();
    return assemble(tree, point -> inLanes ? newBatch().inLanes(tree, point) : byRow(point));
  }

  private Unit ofPlan(Plan plan) {
    Searches searches = Searches.of(plan, blueprint.options().optimize(), "");
    if (blueprint.shape() == CodeShape.TAPE) {
      Taped taped = new Taped(plan, searches);
      return assemble(new TapeKernel(plan, taped.loop, searches, () -> taped.layers), taped::batch);
    }
    Statements lines = Statements.lines(plan);
    if (!Methods.fitOne(lines)) {
      return assemble(
          new SplitKernel(lines, searches), point -> new Taped(plan, searches).batch(point));
    }
    return assemble(
        new StraightKernel(lines, searches), point -> unrolledBatch(plan, searches, point));
  }

  /** A search is not vectorised, and a single loop needs no columns of its own. */
  private Entry unrolledBatch(Plan plan, Searches searches, PointKernel point) {
    if (plan.searches()) {
      return byRow(point);
    }
    Statements loops = Statements.within(plan, LOOP_BODY);
    if (loops.roots().size() == 1) {
      return byRow(point);
    }
    return loops.roots().size() <= MAX_LOOPS
        ? newBatch().byBlock(Blocks.straight(loops, searches), loops.slots().count())
        : new Taped(plan, searches).batch(point);
  }

  private Batch newBatch() {
    return new Batch(signature, kernels.guard());
  }

  private Entry byRow(PointKernel point) {
    return newBatch().byRow(point);
  }

  /**
   * Puts the entries together. {@code quickBatch} makes the batch from the code for one point,
   * unless the batch must go row by row.
   */
  private Unit assemble(PointKernel bare, Function<PointKernel, Entry> quickBatch) {
    PointKernel guarded = kernels.guarded(bare);
    Optional<OwnParameters> value = OwnParameters.of(signature, guarded);
    PointKernel point = value.flatMap(OwnParameters::caller).orElse(guarded);
    Map<Unit.Role, Entry> entries = kernels.entries(bare, point);
    value.ifPresent(own -> entries.put(Unit.Role.VALUE, own.entry()));
    CodeOptions options = blueprint.options();
    boolean plain =
        options.optimize() == Optimize.SIZE
            || !kernels.guard().map(DomainGuard::masksRows).orElse(true);
    entries.put(Unit.Role.BATCH, plain ? byRow(point) : quickBatch.apply(point));
    return new Unit(
        options.precision(),
        blueprint.describe(bare instanceof SplitKernel ? "split" : "unrolled"),
        entries);
  }

  /** What the loops over one plan's tape share. */
  private final class Taped {
    private final Searches searches;
    private final TapeLoop loop;
    private final VectorLoops vectors;
    private final DenseLayers layers;

    Taped(Plan plan, Searches searches) {
      this.searches = searches;
      loop = new TapeLoop(new Tape(plan));
      vectors = new VectorLoops(Math.max(Blocks.MAX_ROWS, loop.tape().widest()));
      layers = new DenseLayers(loop, vectors);
    }

    Entry batch(PointKernel point) {
      Tape tape = loop.tape();
      return Batch.fitsBlock(tape.slots()) && !tape.kinds().contains(Tape.Kind.GRID)
          ? newBatch().byBlock(Blocks.taped(loop, searches, layers, vectors), tape.slots())
          : byRow(point);
    }
  }
}
