package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A polyhedron with too many vertices to list, held as its halfspaces and one inner point. Each
 * question goes to ojAlgo first. Its answer stands if a witness point or a rigorous bound from its
 * multipliers confirms it; otherwise the exact simplex decides.
 */
final class WallPolyhedron extends Polyhedron {
  /** Up to this dimension, two linear programs an axis are worth spending on a box. */
  private static final int MAX_BOXED_DIMENSION = 24;

  /** A witness is taken this share of the way back from ojAlgo's optimum to the inner point. */
  private static final double RETREAT = 0x1p-20;

  /** What setting up a linear program counts for. */
  private static final int LP_EFFORT = 5000;

  private final List<Row> walls;
  private final Point inner;

  private WallPolyhedron(List<Halfspace> halfspaces, boolean solid, Point inner) {
    super(inner.dimension(), halfspaces, solid);
    this.walls = halfspaces.stream().map(Halfspace::row).toList();
    this.inner = inner;
  }

  /** The part of a polyhedron in some more halfspaces, if there is one. */
  static Optional<Polyhedron> of(Polyhedron start, List<Halfspace> more) {
    List<Halfspace> halfspaces =
        Stream.concat(start.halfspaces.stream(), more.stream()).distinct().toList();
    Point known = start.inner();
    if (more.stream().allMatch(halfspace -> halfspace.row().signAt(known) < 0)) {
      return Optional.of(new WallPolyhedron(halfspaces, start.isSolid(), known));
    }
    List<Row> walls = halfspaces.stream().map(Halfspace::row).toList();
    Optional<FloatSolver.Proposal> deepest =
        FloatSolver.maximize(depth(start.dimension), sunk(walls, new BitSet()));
    if (deepest.isPresent()) {
      Point guess = Point.of(Arrays.copyOf(deepest.get().point, start.dimension));
      if (walls.stream().allMatch(wall -> wall.signAt(guess) < 0)) {
        return Optional.of(new WallPolyhedron(halfspaces, true, guess));
      }
      if (Box.within(start.dimension, walls)
              .upperBound(Row.zero(start.dimension), walls, deepest.get().multipliers)
          < 0) {
        return Optional.empty();
      }
    }
    return exactly(start.dimension, halfspaces, walls);
  }

  /**
   * Finds the largest depth z such that every wall not yet known to be 0 throughout is at most -z.
   * If z is 0, the walls with a multiplier are 0 throughout, and the search goes on without them.
   */
  private static Optional<Polyhedron> exactly(
      int dimension, List<Halfspace> halfspaces, List<Row> walls) {
    BitSet level = new BitSet();
    while (level.stream().noneMatch(i -> halfspaces.get(i).strict())) {
      LinearProgram.Solution deepest = LinearProgram.maximize(depth(dimension), sunk(walls, level));
      if (!(deepest.optimum() instanceof Optimum.Attained found) || found.value().signum() < 0) {
        break;
      }
      if (found.value().signum() > 0) {
        boolean solid = level.stream().allMatch(i -> walls.get(i).toAffine().isConstant());
        return Optional.of(new WallPolyhedron(halfspaces, solid, found.point().dropLast()));
      }
      deepest.multipliers().keySet().forEach(level::set);
    }
    return Optional.empty();
  }

  private static Row depth(int dimension) {
    return Row.zero(dimension).extend(BigFraction.ONE);
  }

  /** The walls, each pushed in by the depth unless it is level, and a cap of 1 on the depth. */
  private static List<Row> sunk(List<Row> walls, BitSet level) {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < walls.size(); i++) {
      rows.add(walls.get(i).extend(level.get(i) ? BigFraction.ZERO : walls.get(i).scale()));
    }
    rows.add(depth(walls.get(0).dimension()).plus(BigFraction.ONE.negate()));
    return rows;
  }

  @Override
  public Optional<Polyhedron> cut(List<Halfspace> more) {
    return of(this, more);
  }

  @Override
  public List<Row> walls() {
    return walls;
  }

  @Override
  public long effort() {
    return LP_EFFORT + (long) walls.size() * (dimension + 1);
  }

  @Override
  Box findBox() {
    Box plain = Box.within(dimension, walls);
    List<Row> bounds = new ArrayList<>(walls);
    for (int axis = 0; axis < dimension && dimension <= MAX_BOXED_DIMENSION; axis++) {
      if (Double.isInfinite(plain.reach(axis))) {
        Row x = Row.of(Affine.ofVariable(axis), dimension);
        Interval range = range(x);
        range.low().ifPresent(low -> bounds.add(x.negate().plus(low)));
        range.high().ifPresent(high -> bounds.add(x.plus(high.negate())));
      }
    }
    return Box.within(dimension, bounds);
  }

  @Override
  public Point inner() {
    return inner;
  }

  @Override
  public double[] estimateCentre() {
    return inner.approximate();
  }

  @Override
  public Optional<double[]> estimateCentreOf(Row wall) {
    List<Row> onWall =
        Stream.concat(
                Stream.of(wall, wall.negate()), walls.stream().filter(other -> !other.equals(wall)))
            .toList();
    BitSet level = new BitSet();
    level.set(0, 2);
    return FloatSolver.maximize(depth(dimension), sunk(onWall, level))
        .filter(deepest -> deepest.point[dimension] > 0)
        .map(deepest -> Arrays.copyOf(deepest.point, dimension));
  }

  @Override
  public Optimum maximize(Row objective) {
    return LinearProgram.maximize(objective, walls).optimum();
  }

  @Override
  public double excess(Row a, Row b, Slack slack) {
    double rough = box().upperBound(a, b);
    if (rough <= slack.below()) {
      return Math.max(0, rough);
    }
    Row gap = a.minus(b);
    Row beyond = gap.plus(slack.exact().negate());
    if (beyond.signAt(inner) > 0) {
      return Double.POSITIVE_INFINITY;
    }
    Optional<FloatSolver.Proposal> proposal = FloatSolver.maximize(gap, walls);
    if (proposal.isPresent()) {
      double bound = box().upperBound(gap, walls, proposal.get().multipliers);
      if (bound <= slack.below()) {
        return Math.max(0, bound);
      }
      if (isWitness(beyond, proposal.get().point)) {
        return Double.POSITIVE_INFINITY;
      }
    }
    return LinearProgram.confirm(gap, walls, proposal).optimum() instanceof Optimum.Attained largest
            && largest.value().compareTo(slack.exact()) <= 0
        ? Math.max(0, Numbers.roundUp(largest.value()))
        : Double.POSITIVE_INFINITY;
  }

  /** Whether a row is above 0 at a point of the polyhedron just short of a proposed one. */
  private boolean isWitness(Row row, double[] proposed) {
    double[] near =
        IntStream.range(0, dimension)
            .mapToDouble(i -> proposed[i] + RETREAT * (inner.image[i] - proposed[i]))
            .toArray();
    if (!Arrays.stream(near).allMatch(Double::isFinite)) {
      return false;
    }
    Point point = Point.of(near);
    return row.signAt(point) > 0 && contains(point);
  }

  /** Yes, unless the row is all but one of the walls. */
  @Override
  public boolean mayRiseAbove(Row row, double margin) {
    double[] unit = row.estimateUnit();
    double[] centre = estimateCentre();
    return row.estimateAt(centre) > 0
        || walls.stream()
            .noneMatch(
                wall -> {
                  double norm = wall.estimateNorm();
                  return IntStream.range(0, unit.length)
                      .allMatch(i -> Math.abs(wall.image[i] / norm - unit[i]) <= margin);
                });
  }

  @Override
  public Optional<Outline> outline() {
    return Optional.empty();
  }
}
