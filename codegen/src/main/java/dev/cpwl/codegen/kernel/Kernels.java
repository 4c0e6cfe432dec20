package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.loop.Entry;
import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Routine;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Type;
import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.codegen.plan.CodeShape;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Statements;
import dev.cpwl.codegen.plan.Tape;
import dev.cpwl.model.ir.Signature;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts together the entries that every target has. */
public final class Kernels {
  private final Blueprint blueprint;
  private final Signature signature;
  private final Routine inDomain;
  private final Optional<DomainGuard> guard;

  public Kernels(Blueprint blueprint) {
    this.blueprint = blueprint;
    signature = blueprint.program().signature();
    DomainKernel domain = new DomainKernel(blueprint);
    inDomain = domain.entry();
    guard =
        blueprint.testsDomain()
            ? Optional.of(new DomainGuard(domain, signature))
            : Optional.empty();
  }

  /** The code for a target that has no arrays of arrays, and no limit on a routine's length. */
  public static Unit unit(Blueprint blueprint) {
    Kernels kernels = new Kernels(blueprint);
    PointKernel point =
        blueprint
            .plan()
            .map(kernels::portable)
            .orElseGet(() -> new TreeKernel(blueprint.tree().orElseThrow(), blueprint.options()));
    return new Unit(
        blueprint.options().precision(),
        blueprint.describe("unrolled"),
        kernels.entries(point, kernels.guarded(point)));
  }

  private PointKernel portable(Plan plan) {
    Searches searches = Searches.of(plan, blueprint.options().optimize(), "");
    if (blueprint.shape() == CodeShape.STRAIGHT) {
      return new StraightKernel(Statements.lines(plan), searches);
    }
    TapeLoop loop = new TapeLoop(new Tape(plan));
    return new TapeKernel(plan, loop, searches, () -> new PlainLayers(loop));
  }

  /** A kernel that also does what the options ask for outside the domain. */
  public PointKernel guarded(PointKernel kernel) {
    return guard.map(test -> test.around(kernel, signature.outputs())).orElse(kernel);
  }

  /** Present if the outputs are to be NaN outside the domain. */
  public Optional<DomainGuard> guard() {
    return guard;
  }

  /**
   * The entries for one point.
   *
   * @param bare the kernel of the blueprint's shape
   * @param point the code that evaluates
   */
  public Map<Unit.Role, Entry> entries(PointKernel bare, PointKernel point) {
    Map<Unit.Role, Entry> entries = new EnumMap<>(Unit.Role.class);
    RoutineBuilder code =
        new RoutineBuilder("evaluateInto", "Evaluates one point. The two arrays may be the same.");
    Expr inputs = code.parameter("inputs", Type.CONST_REALS);
    Expr outputs = code.parameter("outputs", Type.REALS);
    Ports ports =
        Ports.indexed(code, signature.inputs(), inputs::at, (i, y) -> code.store(outputs, i, y));
    point.write(code, ports, point.takeScratch(code));
    entries.put(Unit.Role.EVALUATE, new Entry(code.build(), point.scratch()));
    entries.put(Unit.Role.IN_DOMAIN, new Entry(inDomain, List.of()));
    if (blueprint.options().jacobian()) {
      entries.put(Unit.Role.SLOPES, slopes(bare));
    }
    return entries;
  }

  private Entry slopes(PointKernel bare) {
    RoutineBuilder code =
        new RoutineBuilder(
            "jacobianInto",
            "Finds each output's slope along each input, on a piece that touches the point.");
    Expr inputs = code.parameter("inputs", Type.CONST_REALS);
    Expr slopes = code.parameter("slopes", Type.REALS);
    Optional<SlopeKernel.Work> work = blueprint.slopes().map(plan -> SlopeKernel.Work.taken(code));
    if (guard.isPresent()) {
      code.when(
          inDomain.call(inputs).not(),
          () -> {
            code.each(
                "i",
                signature.inputs() * signature.outputs(),
                i -> code.store(slopes, i, Expr.real(Double.NaN)));
            code.stop();
          });
    }
    if (work.isPresent()) {
      SlopeKernel.write(code, blueprint, inputs, slopes, work.get());
    } else {
      ((TreeKernel) bare).writeSlopes(code, inputs, slopes);
    }
    return new Entry(code.build(), blueprint.slopes().map(SlopeKernel::scratch).orElse(List.of()));
  }
}
