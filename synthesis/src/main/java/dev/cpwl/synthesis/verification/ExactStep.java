package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.check.bounds.ExactRelaxation;
import dev.cpwl.check.bounds.Kink;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The linear programs on a branch's {@link ExactRelaxation}. */
final class ExactStep {
  /** With more units than this, only the last few get their supporting lines. */
  private static final int MAX_SUPPORTED = 48;

  /** So few units are a bottleneck, such as a clamp on a network's output, and are split first. */
  private static final int FEW = 3;

  /** After so many unbounded directions, no more are tried. */
  private static final int MAX_MISSES = 4;

  private final Branch branch;
  private final ExactRelaxation relaxation;
  private final Cell cell;
  private final FarkasProver prover;
  private Optional<Polyhedron> leaf = Optional.empty();

  /** Takes about how many units have a kink. */
  ExactStep(Branch branch, int units) {
    this.branch = branch;
    relaxation = branch.relaxExactly(units <= MAX_SUPPORTED ? MAX_SUPPORTED : FEW);
    cell = relaxation.cell();
    prover = new FarkasProver(cell);
  }

  /** The branch as shown to be empty. Where it has no kink, this fails only if it has a point. */
  Optional<Branch> emptied() {
    Optional<Farkas> contradiction = prover.contradiction();
    if (contradiction.isEmpty() && kink().isEmpty()) {
      leaf = Polyhedron.space(cell.dimension()).unlisted().cut(cell.halfSpaces());
      contradiction = leaf.isEmpty() ? prover.exactContradiction() : contradiction;
    }
    return contradiction.map(relaxation::emptied);
  }

  /**
   * Where to split. Going from the inputs keeps the constraints linear, so that an empty part is
   * seen at once.
   */
  Optional<Kink> kink() {
    List<Kink> read = relaxation.kinksRead();
    return read.isEmpty() || read.size() > FEW
        ? relaxation.firstKink()
        : Optional.of(read.get(read.size() - 1));
  }

  /** The best point of a branch that has no kink, and that could not be {@link #emptied}. */
  Incumbent optimum(Goal goal) {
    Polyhedron whole = leaf.orElseThrow();
    Function<Point, Optional<Incumbent>> at =
        point -> goal.confirm(point.coordinates()).map(found -> Incumbent.of(goal, found));
    Incumbent inner = at.apply(whole.plainPoint()).orElseThrow();
    if (goal.objective().isEmpty()) {
      return inner;
    }
    Optimum optimum = whole.closure().maximize(relaxation.objective());
    if (!(optimum instanceof Optimum.Attained top)) {
      Point direction = ((Optimum.Unbounded) optimum).direction();
      return new Incumbent(inner.best(), inner.level(), Optional.of(direction.coordinates()));
    }
    Incumbent supremum =
        new Incumbent(Optional.empty(), Optional.of(top.value().add(goal.gap())), Optional.empty());
    return inner.or(at.apply(top.point()).orElse(Incumbent.NONE)).or(supremum);
  }

  /** The branch in a box with more finite sides, if there is one. */
  Optional<Branch> boxed() {
    Box box = branch.box();
    List<Farkas> lows = new ArrayList<>();
    List<Farkas> highs = new ArrayList<>();
    int misses = 0;
    boolean found = false;
    for (int axis = 0; axis < box.dimension(); axis++) {
      for (int sign = -1; sign <= 1; sign += 2) {
        FarkasProver.CertifiedBound bound = FarkasProver.CertifiedBound.NONE;
        if (misses < MAX_MISSES && Double.isInfinite(sign < 0 ? box.low(axis) : box.high(axis))) {
          Row input = Row.axis(axis, cell.dimension());
          bound = prover.bound(sign < 0 ? input.negate() : input, cell.zero(), Double.MAX_VALUE);
          found |= Double.isFinite(bound.value());
          misses += Double.isFinite(bound.value()) ? 0 : 1;
        }
        (sign < 0 ? lows : highs).add(bound.certificate());
      }
    }
    return found ? Optional.of(relaxation.boxed(lows, highs)) : Optional.empty();
  }
}
