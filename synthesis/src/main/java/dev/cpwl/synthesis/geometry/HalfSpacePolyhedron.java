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
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A polyhedron with too many vertices to list, held as its half-spaces and one inner point. Its
 * questions go to a {@link FarkasProver}, which settles most of them in doubles. A prover serves
 * one thread, so they take turns. A part gets no warm start, since its inner point would then
 * depend on the order of those turns.
 */
final class HalfSpacePolyhedron extends Polyhedron {
  /** With more halfspaces than this for each axis, it pays to drop those out of reach. */
  private static final int CROWDED = 5;

  private FarkasProver prover;
  private boolean boxed;
  private final Point inner;
  private @Nullable List<Row> walls;
  private @Nullable HalfSpacePolyhedron pruned;

  private HalfSpacePolyhedron(
      List<HalfSpace> halfspaces, boolean solid, FarkasProver prover, Point inner) {
    super(inner.dimension(), halfspaces, solid);
    this.prover = prover;
    this.inner = inner;
  }

  /** The same set as another polyhedron. */
  static HalfSpacePolyhedron of(Polyhedron other) {
    FarkasProver prover = new FarkasProver(Cell.space(other.dimension).cut(other.halfspaces));
    return new HalfSpacePolyhedron(other.halfspaces, other.isSolid(), prover, other.inner());
  }

  @Override
  Optional<Polyhedron> cut(List<HalfSpace> more, boolean flats) {
    if (halfspaces.size() > CROWDED * dimension && walls().size() < halfspaces.size()) {
      return pruned().cut(more, flats);
    }
    List<HalfSpace> all = new ArrayList<>(halfspaces);
    Map<Integer, List<HalfSpace>> byHyperplane = new HashMap<>();
    halfspaces.forEach(own -> alike(byHyperplane, own).add(own));
    for (HalfSpace added : more) {
      Budget.UNLIMITED.check();
      List<HalfSpace> alike = alike(byHyperplane, added);
      if (alike.stream().anyMatch(own -> excludes(added, own, !flats))) {
        return Optional.empty();
      }
      if (alike.stream().noneMatch(own -> own.repeats(added))) {
        all.add(added);
        alike.add(added);
      }
    }
    List<HalfSpace> added = all.subList(halfspaces.size(), all.size());
    if (added.isEmpty()) {
      return Optional.of(this);
    }
    FarkasProver part = narrowed(added);
    if (added.stream().allMatch(halfspace -> inner.signOf(halfspace.row()) < 0)) {
      return Optional.of(new HalfSpacePolyhedron(all, isSolid(), part, inner));
    }
    if (part.roughContradiction().isPresent()) {
      return Optional.empty();
    }
    double[] centre = part.estimateCentre();
    if (Arrays.stream(centre).allMatch(Double::isFinite)) {
      Point guess = Point.of(centre);
      if (all.stream().allMatch(halfspace -> guess.signOf(halfspace.row()) < 0)) {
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

  /**
   * Whether two half-spaces are written as opposites, so that they share no point, or no interior.
   */
  private static boolean excludes(HalfSpace a, HalfSpace b, boolean interior) {
    return (interior || a.strict() || b.strict()) && Rows.isNegativeOf(a.row(), b.row());
  }

  /** The same set without the halfspaces that are out of reach. */
  private synchronized HalfSpacePolyhedron pruned() {
    if (pruned == null) {
      List<Row> needed = walls();
      List<HalfSpace> kept =
          halfspaces.stream().filter(side -> needed.contains(side.row())).toList();
      pruned =
          new HalfSpacePolyhedron(
              kept, isSolid(), new FarkasProver(Cell.space(dimension).cut(kept)), inner);
      pruned.walls = needed;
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
   * Finds the largest depth z such that every wall not yet known to be 0 throughout is at most -z.
   * If z is 0, the walls with a multiplier are 0 throughout, and the search goes on without them.
   */
  private Optional<Polyhedron> exactly(List<HalfSpace> all, FarkasProver part, boolean flats) {
    List<Row> rows = all.stream().map(HalfSpace::row).toList();
    BitSet level = new BitSet();
    boolean solid = true;
    while ((solid || flats) && level.stream().noneMatch(i -> all.get(i).strict())) {
      LinearProgram.Solution deepest = LinearProgram.maximize(depth(), sunk(rows, level));
      if (!(deepest.optimum() instanceof Optimum.Attained found) || found.value().signum() < 0) {
        break;
      }
      if (found.value().signum() > 0) {
        return Optional.of(new HalfSpacePolyhedron(all, solid, part, found.point().dropLast()));
      }
      deepest.multipliers().keySet().forEach(level::set);
      solid = level.stream().allMatch(i -> rows.get(i).isConstant());
    }
    return Optional.empty();
  }

  private Row depth() {
    return Rows.extend(Row.zero(dimension), BigFraction.ONE);
  }

  /** The walls, each pushed in by the depth unless it is level, and a cap of 1 on the depth. */
  private List<Row> sunk(List<Row> rows, BitSet level) {
    List<Row> sunk = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      sunk.add(Rows.extend(rows.get(i), level.get(i) ? BigFraction.ZERO : Rows.scale(rows.get(i))));
    }
    sunk.add(depth().plus(BigFraction.ONE.negate()));
    return sunk;
  }

  /** All but those that doubles show to be out of reach. */
  @Override
  public synchronized List<Row> walls() {
    if (walls == null) {
      walls = halfspaces.stream().map(HalfSpace::row).filter(row -> !plainlyKeepsTo(row)).toList();
    }
    return walls;
  }

  @Override
  public boolean isPlainlyBeyond(Row wall) {
    return halfspaces.stream().anyMatch(own -> Rows.isNegativeOf(own.row(), wall))
        || plainlyKeepsTo(wall.negate());
  }

  @Override
  public synchronized boolean plainlyKeepsTo(Row wall) {
    Budget.UNLIMITED.check();
    return bounded().roughBound(wall, prover.cell().zero(), -Double.MIN_VALUE).value() < 0;
  }

  /** A tie may take an exact elimination, whose numbers grow with the dimension. */
  @Override
  public long effort() {
    return (long) (halfspaces.size() + dimension * dimension / 8) * dimension * dimension / 2;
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
    return isSolid() ? prover.estimateCentre() : inner.approximate();
  }

  /** The middle of the other walls, with the variable that this one weighs most put out of them. */
  @Override
  public Optional<double[]> estimateCentreOf(Row wall) {
    int axis = 0;
    for (int i = 0; i < dimension; i++) {
      axis = Math.abs(wall.image(i)) > Math.abs(wall.image(axis)) ? i : axis;
    }
    List<double[]> others = new ArrayList<>();
    for (Row other : walls()) {
      double share = other.image(axis) / wall.image(axis);
      double[] row = new double[dimension + 1];
      Arrays.setAll(row, i -> other.image(i) - share * wall.image(i));
      row[axis] = 0;
      if (!other.equals(wall)) {
        others.add(row);
      }
    }
    FloatPolyhedron facet = new FloatPolyhedron(others.toArray(double[][]::new), dimension);
    double[] centre = facet.centre();
    centre[axis] -= wall.estimateAt(centre) / wall.image(axis);
    return Optional.of(centre).filter(point -> facet.isSolid());
  }

  @Override
  public Optimum maximize(Row objective) {
    return LinearProgram.maximize(objective, walls()).optimum();
  }

  @Override
  public double excess(Row a, Row b, Slack slack) {
    double bound = ceiling(a, b, slack.above());
    if (bound <= slack.below() || Double.isInfinite(bound)) {
      return Math.max(0, bound);
    }
    return maximize(a.minus(b)) instanceof Optimum.Attained largest
            && largest.value().compareTo(slack.exact()) <= 0
        ? bound
        : Double.POSITIVE_INFINITY;
  }

  private synchronized double ceiling(Row a, Row b, double limit) {
    return bounded().bound(a, b, limit).value();
  }

  @Override
  public Optional<double[][]> estimateVertices() {
    return Optional.empty();
  }
}
