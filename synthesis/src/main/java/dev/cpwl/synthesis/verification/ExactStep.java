package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.check.bounds.ExactRelaxation;
import dev.cpwl.check.bounds.Kink;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** The linear programs on a branch's {@link ExactRelaxation}. */
final class ExactStep {
  /** So few units are a bottleneck, such as a clamp on a network's output, and are split first. */
  private static final int FEW = 3;

  private static final int MAX_COORDINATES = 64;

  /** The half-width of the box in which a point is moved onto a flat branch, as a share of it. */
  private static final double NEAR = 0x1p-24;

  private final Branch branch;
  private final ExactRelaxation relaxation;
  private final List<Kink> kinks;
  private Optional<Polyhedron> leaf = Optional.empty();

  /**
   * In few inputs, splitting is cheaper than a large linear program, so the units that are allowed
   * as coordinates grow with the inputs.
   */
  ExactStep(Branch branch) {
    this.branch = branch;
    int inputs = branch.box().dimension();
    relaxation = branch.relaxExactly(Math.min(Math.max(FEW + 1, inputs * inputs), MAX_COORDINATES));
    kinks = relaxation.kinksRead();
  }

  /** The branch as shown to be empty. Where it has no kink, this fails only if it has a point. */
  Optional<Branch> emptied() {
    FarkasProver prover = new FarkasProver(relaxation.cell());
    Optional<Farkas> contradiction = prover.contradiction();
    if (contradiction.isEmpty() && kinks.isEmpty()) {
      leaf = polyhedronOf(relaxation.cell());
      contradiction = leaf.isEmpty() ? prover.exactContradiction() : contradiction;
    }
    return contradiction.map(relaxation::emptied);
  }

  private static Optional<Polyhedron> polyhedronOf(Cell cell) {
    return Polyhedron.space(cell.dimension()).unlisted().cut(cell.halfSpaces());
  }

  /**
   * Where to split. Going from the inputs keeps the constraints affine, so that an empty part is
   * seen at once.
   */
  Optional<Kink> kink() {
    if (kinks.size() <= FEW && relaxation.nonlinearConstraints() <= FEW) {
      return kinks.stream().reduce((earlier, later) -> later);
    }
    Kink kink = kinks.get(0);
    for (Optional<Kink> next = Optional.of(kink); next.isPresent(); ) {
      kink = next.get();
      next = relaxation.kinkBefore(kink);
    }
    return Optional.of(kink);
  }

  /** The best point of a branch that has no kink, and that could not be {@link #emptied}. */
  Incumbent optimum(Goal goal) {
    Polyhedron whole = leaf.orElseThrow();
    Maximum.Attained inner = goal.confirm(whole.plainPoint().coordinates()).orElseThrow();
    if (goal.objective().isEmpty()) {
      return Incumbent.of(goal, inner);
    }
    Optimum optimum = whole.closure().maximize(relaxation.objective());
    if (optimum instanceof Optimum.Unbounded ray) {
      return Incumbent.unbounded(inner, ray.direction().coordinates());
    }
    Optimum.Attained top = (Optimum.Attained) optimum;
    // An open side or a jump may keep the vertex from having the supremum's value.
    return Incumbent.of(goal, inner)
        .or(goal.incumbentAt(top.point().coordinates()))
        .or(Incumbent.approaching(goal, top.value()));
  }

  /** The branch in a box with more finite sides, if a small linear program gives one. */
  Optional<Branch> boxed() {
    Box box = branch.box();
    if (box.isBounded() || box.dimension() > MAX_COORDINATES) {
      return Optional.empty();
    }
    boolean isSmall = relaxation.cell().dimension() <= box.dimension() + 2 * FEW;
    ExactRelaxation small = isSmall ? relaxation : branch.relaxExactly(0);
    FarkasProver prover = new FarkasProver(small.cell());
    Row zero = small.cell().zero();
    List<Farkas> lows = new ArrayList<>();
    List<Farkas> highs = new ArrayList<>();
    boolean found = false;
    for (int axis = 0; axis < box.dimension(); axis++) {
      for (int sign = -1; sign <= 1; sign += 2) {
        Row input = Row.axis(axis, zero.dimension());
        Row side = sign < 0 ? input.negate() : input;
        FarkasProver.CertifiedBound bound = FarkasProver.CertifiedBound.NONE;
        if (Double.isInfinite(sign < 0 ? box.low(axis) : box.high(axis))
            && !prover.roughBound(side, zero).equals(bound)) {
          bound = prover.bound(side, zero, Double.MAX_VALUE);
          found |= Double.isFinite(bound.value());
        }
        (sign < 0 ? lows : highs).add(bound.certificate());
      }
    }
    return found ? Optional.of(small.boxed(lows, highs)) : Optional.empty();
  }

  /** A point near a given one that meets a branch's affine constraints, such as an equation. */
  static Optional<List<BigFraction>> pointNear(Branch branch, double[] point) {
    Box box = branch.box();
    List<Affine> near = new ArrayList<>();
    for (int axis = 0; axis < point.length; axis++) {
      double reach = NEAR * (box.high(axis) - box.low(axis)) + Math.ulp(point[axis]);
      near.addAll(
          Interval.between(point[axis] - reach, point[axis] + reach)
              .halfSpacesOf(Affine.ofVariable(axis)));
    }
    return polyhedronOf(branch.relaxExactly(0).cell().cutBy(near))
        .map(part -> part.inner().coordinates());
  }
}
