package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A polyhedron with too many vertices to list, held as its half-spaces and one inner point. Its
 * questions go to a {@link FarkasProver}, which settles most of them in doubles. A prover serves
 * one thread, so they take turns.
 */
final class HalfSpacePolyhedron extends Polyhedron {
  /** With more half-spaces than this for each axis, the redundant ones are dropped before a cut. */
  private static final int MAX_UNPRUNED_PER_AXIS = 5;

  private FarkasProver prover;
  private boolean boxed;
  private final Point inner;
  private @Nullable List<Row> facets;
  private @Nullable HalfSpacePolyhedron pruned;

  private HalfSpacePolyhedron(
      List<HalfSpace> halfSpaces, boolean fullDimensional, FarkasProver prover, Point inner) {
    super(inner.dimension(), halfSpaces, fullDimensional);
    this.prover = prover;
    this.inner = inner;
  }

  /** The same set as another polyhedron. */
  static HalfSpacePolyhedron copyOf(Polyhedron other) {
    FarkasProver prover = new FarkasProver(Cell.space(other.dimension).cut(other.halfSpaces));
    return new HalfSpacePolyhedron(
        other.halfSpaces, other.isFullDimensional(), prover, other.inner());
  }

  @Override
  Optional<Polyhedron> cut(List<HalfSpace> more, FlatParts flats) {
    if (halfSpaces.size() > MAX_UNPRUNED_PER_AXIS * dimension
        && facets().size() < halfSpaces.size()) {
      return pruned().cut(more, flats);
    }
    List<HalfSpace> all = new ArrayList<>(halfSpaces);
    Map<Integer, List<HalfSpace>> byHyperplane = new HashMap<>();
    halfSpaces.forEach(own -> alike(byHyperplane, own).add(own));
    for (HalfSpace added : more) {
      Budget.UNLIMITED.check();
      List<HalfSpace> alike = alike(byHyperplane, added);
      if (alike.stream().anyMatch(own -> excludes(added, own, flats))) {
        return Optional.empty();
      }
      if (alike.stream().noneMatch(own -> own.repeats(added))) {
        all.add(added);
        alike.add(added);
      }
    }
    List<HalfSpace> added = all.subList(halfSpaces.size(), all.size());
    if (added.isEmpty()) {
      return Optional.of(this);
    }
    FarkasProver part = narrowed(added);
    if (added.stream().allMatch(halfSpace -> inner.signOf(halfSpace.row()) < 0)) {
      return Optional.of(new HalfSpacePolyhedron(all, isFullDimensional(), part, inner));
    }
    if (part.roughContradiction().isPresent()) {
      return Optional.empty();
    }
    double[] centre = part.estimateCentre();
    if (Arrays.stream(centre).allMatch(Double::isFinite)) {
      Point guess = Point.of(centre);
      if (all.stream().allMatch(halfSpace -> guess.signOf(halfSpace.row()) < 0)) {
        return Optional.of(new HalfSpacePolyhedron(all, true, part, guess));
      }
    }
    return exactly(all, part, flats);
  }

  /** The bucket of the half-spaces that may be written as one is, or as its opposite. */
  private static List<HalfSpace> alike(Map<Integer, List<HalfSpace>> buckets, HalfSpace one) {
    int hash = 0;
    for (int i = 0; i <= one.row().dimension(); i++) {
      hash = 31 * hash + Double.hashCode(Math.abs(one.row().image(i)));
    }
    return buckets.computeIfAbsent(hash, unseen -> new ArrayList<>());
  }

  /** Whether two half-spaces are written as opposites, so that they share no part that matters. */
  private static boolean excludes(HalfSpace a, HalfSpace b, FlatParts flats) {
    return (flats == FlatParts.IGNORED || a.strict() || b.strict())
        && Rows.isNegativeOf(a.row(), b.row());
  }

  /** The same set without the half-spaces that doubles show to be redundant. */
  private synchronized HalfSpacePolyhedron pruned() {
    if (pruned == null) {
      List<Row> needed = facets();
      List<HalfSpace> kept =
          halfSpaces.stream().filter(side -> needed.contains(side.row())).toList();
      pruned =
          new HalfSpacePolyhedron(
              kept, isFullDimensional(), new FarkasProver(Cell.space(dimension).cut(kept)), inner);
      pruned.facets = needed;
    }
    return pruned;
  }

  /** A prover for a part. With a box to start from, doubles can show that it is empty. */
  private synchronized FarkasProver narrowed(List<HalfSpace> more) {
    return new FarkasProver(bounded().cell().cut(more));
  }

  /** The prover, with a bounded box if there is one, since certificates in doubles need that. */
  private FarkasProver bounded() {
    return prover.cell().box().isBounded() ? prover : boxed();
  }

  private FarkasProver boxed() {
    if (!boxed) {
      boxed = true;
      prover = prover.boxProof().map(prover::boxed).orElse(prover);
    }
    return prover;
  }

  /**
   * Finds a point of the relative interior exactly. It maximises the depth z such that each row is
   * at most -z, apart from those known to be implicit equalities. If z is 0, the rows with a
   * multiplier are implicit equalities too, and the search is repeated.
   */
  private Optional<Polyhedron> exactly(List<HalfSpace> all, FarkasProver part, FlatParts flats) {
    List<Row> rows = all.stream().map(HalfSpace::row).toList();
    BitSet equalities = new BitSet();
    boolean fullDimensional = true;
    while ((fullDimensional || flats == FlatParts.WANTED)
        && equalities.stream().noneMatch(i -> all.get(i).strict())) {
      LinearProgram.Solution deepest =
          LinearProgram.deepest(rows, dimension, i -> !equalities.get(i));
      if (!(deepest.optimum() instanceof Optimum.Attained found) || found.value().signum() < 0) {
        break;
      }
      if (found.value().signum() > 0) {
        return Optional.of(
            new HalfSpacePolyhedron(all, fullDimensional, part, found.point().dropLast()));
      }
      deepest.multipliers().keySet().forEach(equalities::set);
      fullDimensional = equalities.stream().allMatch(i -> rows.get(i).isConstant());
    }
    return Optional.empty();
  }

  /** All but those that doubles show to be redundant. */
  @Override
  public synchronized List<Row> facets() {
    if (facets == null) {
      facets =
          halfSpaces.stream().map(HalfSpace::row).filter(row -> !isClearlyInside(row)).toList();
    }
    return facets;
  }

  @Override
  public boolean isClearlyBeyond(Row boundary) {
    return halfSpaces.stream().anyMatch(own -> Rows.isNegativeOf(own.row(), boundary))
        || isClearlyInside(boundary.negate());
  }

  @Override
  public synchronized boolean isClearlyInside(Row boundary) {
    Budget.UNLIMITED.check();
    return bounded().roughBound(boundary, prover.cell().zero(), -Double.MIN_VALUE).value() < 0;
  }

  /** A tie may take an exact elimination, whose numbers grow with the dimension. */
  @Override
  public long effort() {
    return (long) (halfSpaces.size() + dimension * dimension / 8) * dimension * dimension / 2;
  }

  @Override
  synchronized Box findBox() {
    return boxed().cell().box();
  }

  @Override
  public Point inner() {
    return inner;
  }

  @Override
  public synchronized double[] estimateCentre() {
    return isFullDimensional() ? prover.estimateCentre() : inner.approximate();
  }

  @Override
  public Optional<double[]> estimateCentreOf(Row boundary) {
    FacetProgram facet = new FacetProgram(this, boundary);
    return facet.program.isFullDimensional() ? Optional.of(facet.middle()) : Optional.empty();
  }

  @Override
  public Optimum maximize(Row objective) {
    return LinearProgram.maximize(objective, facets()).optimum();
  }

  @Override
  boolean decideAtMost(Row a, Row b, Slack slack) {
    double bound = ceiling(a, b, slack.above());
    return bound <= slack.below()
        || (Double.isFinite(bound)
            && maximize(a.minus(b)) instanceof Optimum.Attained largest
            && largest.value().compareTo(slack.exact()) <= 0);
  }

  private synchronized double ceiling(Row a, Row b, double limit) {
    return bounded().bound(a, b, limit).value();
  }

  @Override
  public Optional<double[][]> estimateVertices() {
    return Optional.empty();
  }
}
