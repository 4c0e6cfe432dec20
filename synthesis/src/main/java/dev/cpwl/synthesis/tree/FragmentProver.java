package dev.cpwl.synthesis.tree;

import dev.cpwl.check.circuits.LatticeForm;
import dev.cpwl.check.circuits.LatticeProof;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.Fragment;
import dev.cpwl.check.trees.Growth;
import dev.cpwl.check.trees.Separation;
import dev.cpwl.synthesis.geometry.DualSimplex;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.geometry.FarkasProver.CertifiedBound;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Farkas certificates for one fragment. It solves each linear program at the widest
 * growth. The bound of some multipliers is linear in the half-spaces' offsets, so the same ones
 * nearly always serve at the narrower growths. It serves one thread at a time.
 */
final class FragmentProver {
  private static final List<Growth> WIDEST_FIRST =
      List.of(Growth.CRACKS, Growth.ROUNDING, Growth.NONE);

  /** A bound of this many times the usual one is tried again in exact arithmetic. */
  private static final double SUSPECT = 32;

  /** A sample that is within this many rounding margins of a hyperplane is taken to be on it. */
  private static final double GRAZING = 2;

  private final Fragment fragment;
  private final WorkLimit work;
  private final boolean settlesTies;
  private final boolean thorough;
  private final CertificateCache cache;

  /** By growth, from the time that a linear program is first solved there. */
  private final Map<Growth, FarkasProver> provers = new EnumMap<>(Growth.class);

  private final Map<Growth, Cell> cells = new EnumMap<>(Growth.class);

  /** The quick solver at the widest growth, once it is needed. */
  private @Nullable DualSimplex dual;

  /**
   * Vertices at the widest growth at which a comparison has failed. Most that fail, fail at one of
   * them.
   */
  private final List<double[]> witnesses = new ArrayList<>();

  /** Where the last linear program ended. */
  private double @Nullable [] vertex;

  /** Whether that point is in the cell, as an optimum of the dual simplex method is. */
  private boolean inside;

  /** A separation, if one was found, and the samples with any point that the search came upon. */
  record Sides(Optional<Separation> separation, SamplePoints samples) {}

  /** Facts about a min; or else a point where all its members seem to pass a limit. */
  record JointBound(List<LatticeProof.Fact> facts, Optional<double[]> witness, double limit) {}

  /**
   * Takes a fragment.
   *
   * @param settlesTies whether to show, in exact arithmetic, that it only touches a hyperplane
   */
  FragmentProver(Fragment fragment, WorkLimit work, boolean settlesTies) {
    this(fragment, work, settlesTies, false, new CertificateCache());
  }

  private FragmentProver(
      Fragment fragment,
      WorkLimit work,
      boolean settlesTies,
      boolean thorough,
      CertificateCache cache) {
    this.cache = cache;
    this.fragment = fragment;
    this.work = work;
    this.settlesTies = settlesTies;
    this.thorough = thorough;
  }

  /** A prover like this one for a part of the fragment. */
  FragmentProver of(Fragment part) {
    return new FragmentProver(part, work, settlesTies, thorough, cache);
  }

  /** One that turns to exact arithmetic whenever doubles fail. */
  FragmentProver thorough() {
    return new FragmentProver(fragment, work, settlesTies, true, new CertificateCache());
  }

  Fragment fragment() {
    return fragment;
  }

  boolean settlesTies() {
    return settlesTies;
  }

  /** Seeks a side of a hyperplane that the fragment stays off. Samples rule most sides out. */
  Sides sides(Row plane, SamplePoints samples, SampledRegion region) {
    SamplePoints known = samples;
    Growth widest = fragment.margins().widest();
    Row zero = cell(widest).zero();
    double rounding = fragment.margins().of(Growth.ROUNDING, plane::image);
    for (boolean above : new boolean[] {false, true}) {
      Row higher = above ? plane : zero;
      Row lower = above ? zero : plane;
      double height = known.highest(plane, above);
      if (height > known.error(plane) || Double.isInfinite(rounding)) {
        continue;
      }
      if (!(Math.abs(height) <= GRAZING * rounding)) {
        double clearance = fragment.clearance(plane, widest);
        CertifiedBound bound = solve(widest, higher, lower, clearance, isRough());
        for (Growth growth : bound.value() <= 0 ? growths() : List.<Growth>of()) {
          double value =
              growth == widest
                  ? bound.value()
                  : cell(growth).bound(higher, lower, bound.certificate());
          if (value <= fragment.clearance(plane, growth)) {
            return separated(above, growth, bound, known);
          }
        }
        known = vertex == null ? known : known.withIfInside(vertex, cell(fragment.least()));
      }
      if (settlesTies && fragment.least() == Growth.NONE) {
        boolean wholly = region.samples().highest(plane, above) <= region.samples().error(plane);
        CertifiedBound bound =
            wholly && DualSimplex.suits(region.cell())
                ? onRegion(region.cell(), higher, lower)
                : CertifiedBound.NONE;
        bound = bound.value() <= 0 ? bound : solve(Growth.NONE, higher, lower, 0, false);
        if (bound.value() <= 0) {
          return separated(above, Growth.NONE, bound, known);
        }
      }
    }
    return new Sides(Optional.empty(), known);
  }

  /**
   * A tie on the whole region, whose certificate serves on its fragments too. Splits that meet at a
   * vertex make a fragment degenerate there, which a simplex itself never is.
   */
  private CertifiedBound onRegion(Cell region, Row a, Row b) {
    work.solve(region, true);
    return new DualSimplex(region).exactBound(a, b).orElse(CertifiedBound.NONE);
  }

  private static Sides separated(
      boolean above, Growth growth, CertifiedBound bound, SamplePoints samples) {
    return new Sides(Optional.of(new Separation(above, growth, bound.certificate())), samples);
  }

  /** Whether a row is shown to be at most 0 all over the fragment. */
  boolean staysBelow(Row row) {
    Growth widest = fragment.margins().widest();
    return cell(widest).has(HalfSpace.of(row))
        || solve(widest, row, cell(widest).zero(), 0, cell(widest).box().isBounded()).value() <= 0;
  }

  /**
   * Whether a bound on {@code a - b} was found already, here or on another fragment of the region.
   */
  boolean knows(Row a, Row b) {
    return a == b || cache.find(a, b, cell(fragment.margins().widest())).isPresent();
  }

  /** Certificates that between them keep {@code a - b} within some limits; none if that fails. */
  List<Farkas> atMost(Row a, Row b, ErrorLimits limits) {
    if (a.repeats(b)) {
      return List.of(Farkas.NONE);
    }
    List<Farkas> found = new ArrayList<>(1);
    Growth widest = fragment.margins().widest();
    CertifiedBound last =
        cache
            .find(a, b, cell(widest))
            .map(known -> new CertifiedBound(cell(widest).bound(a, b, known), known))
            .filter(known -> known.value() <= limits.at(widest))
            .orElse(CertifiedBound.NONE);
    if (last.value() < Double.POSITIVE_INFINITY) {
      found.add(last.certificate());
    } else if (failsAtWitness(a, b, limits.at(widest))) {
      return List.of();
    }

    for (Growth growth : growths()) {
      double limit = limits.at(growth);
      double wanted = growth == Growth.ROUNDING ? Math.min(limit, SUSPECT * limits.usual()) : limit;
      // Exact multipliers belong to one offset, so they must be tried again.
      if (last.value() <= wanted && last.certificate() instanceof Farkas.Rounded) {
        continue;
      }
      if (!found.isEmpty()) {
        last = new CertifiedBound(cell(growth).bound(a, b, last.certificate()), last.certificate());
      }
      if (last.value() > limit) {
        boolean rough = limit > 0 && isRough();
        last = solve(growth, a, b, rough ? limits.negligible() : limit, rough);
        if (last.value() > limit && rough && growth == widest && vertex != null && inside) {
          witnesses.add(vertex);
          return List.of();
        }
        if (last.value() > limit && rough) {
          last = prover(growth).roughContradiction().map(FragmentProver::ofEmpty).orElse(last);
        }
        if (last.value() > limit) {
          return List.of();
        }
        if (growth == widest) {
          cache.add(a, b, cell(widest), last.certificate());
        }
        found.add(last.certificate());
      }
      // On a thin region, a bound in doubles can be mostly the rounding of its own multipliers.
      if (last.value() > wanted) {
        CertifiedBound tighter = solve(growth, a, b, last.value() / 2, false);
        if (tighter.value() < last.value()) {
          found.add(tighter.certificate());
        }
      }
    }
    return found;
  }

  private boolean failsAtWitness(Row a, Row b, double limit) {
    for (double[] point : witnesses) {
      if (a.estimateAt(point) - b.estimateAt(point) > limit) {
        return true;
      }
    }
    return false;
  }

  private static CertifiedBound ofEmpty(Farkas contradiction) {
    return new CertifiedBound(Double.NEGATIVE_INFINITY, contradiction);
  }

  /**
   * Seeks facts that keep a min of a lattice form from rising above a map by more than some limits.
   * Each has a bound fixed beforehand, so lower ones are tried first.
   */
  JointBound jointly(LatticeForm form, int min, Row map, ErrorLimits limits) {
    List<LatticeProof.Fact> facts = new ArrayList<>();
    double shown = Double.POSITIVE_INFINITY;
    for (Growth growth : growths()) {
      double limit = limits.at(growth);
      if (shown <= limit) {
        continue;
      }
      for (double bound : limits.boundsUpTo(limit)) {
        FarkasProver beyond = new FarkasProver(form.beyond(cell(growth), min, map, true, bound));
        boolean rough = bound > 0 && isRough();
        work.start(beyond.cell());
        work.solve(beyond.cell(), !rough);
        Optional<Farkas> empty = rough ? beyond.roughContradiction() : beyond.contradiction();
        if (empty.isPresent()) {
          facts.add(new LatticeProof.Joint(min, bound, empty.get()));
          shown = empty.get() instanceof Farkas.Rounded ? bound : Double.POSITIVE_INFINITY;
          break;
        }
        if (bound == limit) {
          return new JointBound(List.of(), Optional.of(beyond.estimateCentre()), limit);
        }
      }
    }
    return new JointBound(facts, Optional.empty(), 0);
  }

  /** Whether a claim that doubles cannot show is given up. */
  private boolean isRough() {
    return !thorough && fragment.cell(Growth.CRACKS).box().isBounded();
  }

  /** A bound on {@code a - b}. The search may stop at any that is low enough. */
  private CertifiedBound solve(Growth growth, Row a, Row b, double enough, boolean rough) {
    Cell cell = cell(growth);
    double boxed = cell.bound(a, b, Farkas.NONE);
    if (boxed <= enough) {
      return new CertifiedBound(boxed, Farkas.NONE);
    }
    if (rough && DualSimplex.suits(cell)) {
      boolean widest = growth == fragment.margins().widest();
      DualSimplex solver = widest ? dual : null;
      if (solver == null) {
        work.start(cell);
        solver = new DualSimplex(cell);
      }
      dual = widest ? solver : dual;
      work.solve(cell, false);
      Optional<CertifiedBound> found = solver.bound(a, b, enough);
      if (found.isPresent()) {
        vertex = solver.estimatePoint();
        inside = true;
        return found.get();
      }
    }
    CertifiedBound bound =
        rough ? prover(growth).roughBound(a, b) : prover(growth).bound(a, b, enough);
    work.solve(cell, bound.certificate() instanceof Farkas.Exact);
    vertex = prover(growth).estimatePoint();
    inside = false;
    return bound;
  }

  /** Those at which it may have points, the widest first. */
  private List<Growth> growths() {
    return WIDEST_FIRST.subList(
        WIDEST_FIRST.indexOf(fragment.margins().widest()),
        WIDEST_FIRST.indexOf(fragment.least()) + 1);
  }

  private Cell cell(Growth growth) {
    return growth == fragment.margins().widest()
        ? fragment.cell(growth)
        : cells.computeIfAbsent(growth, fragment::cell);
  }

  private FarkasProver prover(Growth growth) {
    return provers.computeIfAbsent(
        growth,
        unseen -> {
          work.start(cell(growth));
          return new FarkasProver(cell(growth));
        });
  }
}
