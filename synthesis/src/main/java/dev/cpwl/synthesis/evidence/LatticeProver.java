package dev.cpwl.synthesis.evidence;

import dev.cpwl.check.circuits.LatticeForm;
import dev.cpwl.check.circuits.LatticeProof;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.FarkasProver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Searches a {@link LatticeForm} from the top down for the few members that bound it on one side of
 * an affine map. Where one operand is enough, those that look best at some known points go first.
 */
public final class LatticeProver {
  /** Another operand is not tried for the sake of a bound below this share of the limit. */
  private static final double PLENTY = 0x1p-10;

  private final LatticeForm lattice;
  private final FarkasProver prover;
  private final Row map;
  private final boolean above;
  private final double limit;

  /** Whether to keep to doubles. */
  private final boolean rough;

  private final List<LatticeProof.Fact> facts = new ArrayList<>();

  /** For each node, the bound on how far it passes the map; NaN until that is sought. */
  private final double[] excesses;

  /** For each node: 0 if not yet seen, 1 if it seems to pass the limit, and else -1. */
  private final byte[] guesses;

  /** The centre and, in a rough search, the points where a member has passed the limit. */
  private final List<double[]> points = new ArrayList<>();

  /** The centre, in an exact search, if that is surely inside the cell. */
  private final Optional<Box> inner;

  private LatticeProver(
      LatticeForm lattice,
      FarkasProver prover,
      Row map,
      boolean above,
      double limit,
      boolean rough) {
    this.lattice = lattice;
    this.prover = prover;
    this.map = map;
    this.above = above;
    this.limit = limit;
    this.rough = rough;
    this.excesses = new double[lattice.size()];
    this.guesses = new byte[lattice.size()];
    Arrays.fill(excesses, Double.NaN);
    points.add(prover.estimateCentre());
    this.inner =
        rough
            ? Optional.empty()
            : Optional.of(Box.at(points.get(0)))
                .filter(at -> at.isInside(prover.cell().halfSpaces()));
  }

  /**
   * Evidence that a lattice form is within a limit of a map on a prover's cell, if any is found.
   */
  public static Optional<LatticeProof> within(
      LatticeForm lattice, FarkasProver prover, Row map, double limit) {
    return side(lattice, prover, map, true, limit)
        .flatMap(
            above ->
                side(lattice, prover, map, false, limit)
                    .map(below -> new LatticeProof(above, below)));
  }

  private static Optional<List<LatticeProof.Fact>> side(
      LatticeForm lattice, FarkasProver prover, Row map, boolean above, double limit) {
    Optional<List<LatticeProof.Fact>> rough =
        limit > 0 && prover.cell().box().isBounded()
            ? new LatticeProver(lattice, prover, map, above, limit, true).search()
            : Optional.empty();
    return rough.or(() -> new LatticeProver(lattice, prover, map, above, limit, false).search());
  }

  private Optional<List<LatticeProof.Fact>> search() {
    return excess(lattice.size() - 1) <= limit ? Optional.of(facts) : Optional.empty();
  }

  private double excess(int node) {
    if (Double.isNaN(excesses[node])) {
      double bound =
          lattice.isMember(node)
              ? ofMember(node)
              : lattice.isMax(node) == above ? ofAll(node) : ofAny(node);
      excesses[node] = Math.max(0, bound);
    }
    return excesses[node];
  }

  private double ofMember(int node) {
    Row higher = above ? lattice.member(node) : map;
    Row lower = above ? map : lattice.member(node);
    FarkasProver.CertifiedBound bound =
        rough
            ? prover.roughBound(higher, lower, limit * PLENTY)
            : prover.bound(higher, lower, limit);
    if (bound.value() <= limit) {
      facts.add(new LatticeProof.MemberBound(node, bound.certificate()));
      return bound.value();
    }
    if (rough) {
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
    for (int i = 0; i < arity && least > limit * PLENTY; i++) {
      double known = excesses[lattice.operand(node, i)];
      least = known < least ? known : least;
    }
    int best = least > limit * PLENTY ? mostPromising(node) : -1;
    least = best < 0 || seemsToPass(best) ? least : Math.min(least, excess(best));
    for (int i = 0; i < arity && least > limit * PLENTY; i++) {
      int operand = lattice.operand(node, i);
      least = seemsToPass(operand) ? least : Math.min(least, excess(operand));
    }
    return least <= limit || !lattice.isMember(lattice.operand(node, arity - 1))
        ? least
        : jointly(node);
  }

  /**
   * Of a node's members that are not yet bounded, the one that seems to pass the map least; or -1.
   */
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
        limit == 0 ? new double[] {0} : new double[] {rough ? limit * PLENTY : 0, limit / 2, limit};
    for (double bound : bounds) {
      FarkasProver beyond =
          new FarkasProver(lattice.beyond(prover.cell(), node, map, above, bound));
      Optional<Farkas> empty = rough ? beyond.roughContradiction() : beyond.contradiction();
      if (empty.isPresent()) {
        facts.add(new LatticeProof.Joint(node, bound, empty.get()));
        return bound;
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  /** The most that a member passes the map at the known points. */
  private double rise(int node) {
    double most = Double.NEGATIVE_INFINITY;
    for (double[] point : points) {
      double rise = lattice.member(node).estimateAt(point) - map.estimateAt(point);
      most = Math.max(most, above ? rise : -rise);
    }
    return most;
  }

  private boolean seemsToPass(int node) {
    if (guesses[node] == 0) {
      boolean passes;
      if (lattice.isMember(node)) {
        passes = rise(node) > limit && (rough || surelyPasses(lattice.member(node)));
      } else {
        boolean oneIsEnough = lattice.isMax(node) == above;
        passes = !oneIsEnough;
        for (int i = 0; i < lattice.arity(node) && passes != oneIsEnough; i++) {
          passes = seemsToPass(lattice.operand(node, i));
        }
      }
      guesses[node] = (byte) (passes ? 1 : -1);
    }
    return guesses[node] > 0;
  }

  private boolean surelyPasses(Row member) {
    return inner.isPresent()
        && -(above ? inner.get().ceiling(map, member) : inner.get().ceiling(member, map)) > limit;
  }
}
