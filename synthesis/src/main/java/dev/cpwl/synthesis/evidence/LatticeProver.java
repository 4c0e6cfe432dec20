package dev.cpwl.synthesis.evidence;

import dev.cpwl.check.circuits.LatticeForm;
import dev.cpwl.check.circuits.LatticeForm.Side;
import dev.cpwl.check.circuits.LatticeProof;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.FarkasProver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Searches a {@link LatticeForm} from the top down for the few members that bound its excess on one
 * side of an affine map. Where one operand is enough, those go first that have the least excess at
 * some known points of the cell.
 */
public final class LatticeProver {
  /** Another operand is not tried for the sake of a bound below this share of the limit. */
  private static final double NEGLIGIBLE = 0x1p-10;

  /** How bounds are found. */
  private enum Arithmetic {
    /**
     * Quick, but it needs a bounded cell and fails at a tie. It skips what seems over the limit.
     */
    DOUBLES,

    /** It skips only what is surely over the limit. */
    EXACT
  }

  private final LatticeForm lattice;
  private final FarkasProver prover;
  private final Row map;
  private final Side side;
  private final double limit;

  private final Arithmetic arithmetic;

  private final List<LatticeProof.Fact> facts = new ArrayList<>();

  /** For each node, the bound on its excess; NaN until that is sought. */
  private final double[] excesses;

  /** For each node, whether it is over the limit at the known points; null until that is asked. */
  private final @Nullable Boolean[] hopeless;

  /** The centre and, in doubles, the points where a member was found over the limit. */
  private final List<double[]> points = new ArrayList<>();

  /** The centre, in an exact search, if that is surely inside the cell. */
  private final Optional<Box> inner;

  private LatticeProver(
      LatticeForm lattice,
      FarkasProver prover,
      Row map,
      Side side,
      double limit,
      Arithmetic arithmetic) {
    this.lattice = lattice;
    this.prover = prover;
    this.map = map;
    this.side = side;
    this.limit = limit;
    this.arithmetic = arithmetic;
    this.excesses = new double[lattice.size()];
    this.hopeless = new Boolean[lattice.size()];
    Arrays.fill(excesses, Double.NaN);
    points.add(prover.estimateCentre());
    this.inner =
        arithmetic == Arithmetic.DOUBLES
            ? Optional.empty()
            : Optional.of(Box.at(points.get(0)))
                .filter(at -> at.isInside(prover.cell().halfSpaces()));
  }

  /**
   * Evidence that a lattice form is within a limit of a map on a prover's cell, if any is found.
   */
  public static Optional<LatticeProof> within(
      LatticeForm lattice, FarkasProver prover, Row map, double limit) {
    return side(lattice, prover, map, Side.ABOVE, limit)
        .flatMap(
            above ->
                side(lattice, prover, map, Side.BELOW, limit)
                    .map(below -> new LatticeProof(above, below)));
  }

  private static Optional<List<LatticeProof.Fact>> side(
      LatticeForm lattice, FarkasProver prover, Row map, Side side, double limit) {
    Optional<List<LatticeProof.Fact>> quick =
        limit > 0 && prover.cell().box().isBounded()
            ? new LatticeProver(lattice, prover, map, side, limit, Arithmetic.DOUBLES).search()
            : Optional.empty();
    return quick.or(
        () -> new LatticeProver(lattice, prover, map, side, limit, Arithmetic.EXACT).search());
  }

  private Optional<List<LatticeProof.Fact>> search() {
    return excess(lattice.size() - 1) <= limit ? Optional.of(facts) : Optional.empty();
  }

  private double excess(int node) {
    if (Double.isNaN(excesses[node])) {
      double bound =
          lattice.isMember(node)
              ? ofMember(node)
              : lattice.takesLargest(node, side) ? ofAll(node) : ofAny(node);
      excesses[node] = Math.max(0, bound);
    }
    return excesses[node];
  }

  private double ofMember(int node) {
    Row higher = side.higher(lattice.member(node), map);
    Row lower = side.lower(lattice.member(node), map);
    FarkasProver.CertifiedBound bound =
        arithmetic == Arithmetic.DOUBLES
            ? prover.roughBound(higher, lower, limit * NEGLIGIBLE)
            : prover.bound(higher, lower, limit);
    if (bound.value() <= limit) {
      facts.add(new LatticeProof.MemberBound(node, bound.certificate()));
      return bound.value();
    }
    if (arithmetic == Arithmetic.DOUBLES) {
      points.add(prover.estimatePoint());
    }
    return Double.POSITIVE_INFINITY;
  }

  private double ofAll(int node) {
    double worst = 0;
    for (int i = 0; i < lattice.arity(node) && worst <= limit; i++) {
      worst = Math.max(worst, excess(lattice.operand(node, i)));
    }
    return worst;
  }

  /**
   * The order only saves time: the operands that are bounded already, then the most promising
   * member, then the rest.
   */
  private double ofAny(int node) {
    int arity = lattice.arity(node);
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < arity && least > limit * NEGLIGIBLE; i++) {
      double known = excesses[lattice.operand(node, i)];
      least = known < least ? known : least;
    }
    int best = least > limit * NEGLIGIBLE ? mostPromising(node) : -1;
    least = best < 0 || isHopeless(best) ? least : Math.min(least, excess(best));
    for (int i = 0; i < arity && least > limit * NEGLIGIBLE; i++) {
      int operand = lattice.operand(node, i);
      least = isHopeless(operand) ? least : Math.min(least, excess(operand));
    }
    return least <= limit || !lattice.isMember(lattice.operand(node, arity - 1))
        ? least
        : jointly(node);
  }

  /** Of a node's members that have no bound yet, the one whose excess seems least; or -1. */
  private int mostPromising(int node) {
    int best = -1;
    double lowest = Double.POSITIVE_INFINITY;
    for (int i = 0; i < lattice.arity(node) && lattice.isMember(lattice.operand(node, i)); i++) {
      int member = lattice.operand(node, i);
      double rise = Double.isNaN(excesses[member]) ? rise(member) : Double.NaN;
      best = rise < lowest ? member : best;
      lowest = rise < lowest ? rise : lowest;
    }
    return best;
  }

  private double jointly(int node) {
    double[] bounds =
        limit == 0
            ? new double[] {0}
            : new double[] {
              arithmetic == Arithmetic.DOUBLES ? limit * NEGLIGIBLE : 0, limit / 2, limit
            };
    for (double bound : bounds) {
      FarkasProver beyond = new FarkasProver(lattice.beyond(prover.cell(), node, map, side, bound));
      Optional<Farkas> empty =
          arithmetic == Arithmetic.DOUBLES ? beyond.roughContradiction() : beyond.contradiction();
      if (empty.isPresent()) {
        facts.add(new LatticeProof.Joint(node, bound, empty.get()));
        return bound;
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  /** A member's largest excess at the known points. */
  private double rise(int node) {
    double most = Double.NEGATIVE_INFINITY;
    for (double[] point : points) {
      double rise = lattice.member(node).estimateAt(point) - map.estimateAt(point);
      most = Math.max(most, side == Side.ABOVE ? rise : -rise);
    }
    return most;
  }

  private boolean isHopeless(int node) {
    Boolean known = hopeless[node];
    if (known == null) {
      known = lattice.isMember(node) ? isOverLimit(node) : hasHopelessOperands(node);
      hopeless[node] = known;
    }
    return known;
  }

  private boolean hasHopelessOperands(int node) {
    boolean oneIsEnough = lattice.takesLargest(node, side);
    for (int i = 0; i < lattice.arity(node); i++) {
      if (isHopeless(lattice.operand(node, i)) == oneIsEnough) {
        return oneIsEnough;
      }
    }
    return !oneIsEnough;
  }

  private boolean isOverLimit(int node) {
    Row member = lattice.member(node);
    return rise(node) > limit
        && (arithmetic == Arithmetic.DOUBLES
            || (inner.isPresent()
                && -inner.get().ceiling(side.lower(member, map), side.higher(member, map))
                    > limit));
  }
}
