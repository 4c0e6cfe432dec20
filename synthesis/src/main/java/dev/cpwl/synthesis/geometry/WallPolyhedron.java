package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A polyhedron with too many vertices to list, held as its halfspaces and one inner point. */
final class WallPolyhedron extends Polyhedron {
  private final List<Row> walls;
  private final Point inner;
  private final Box box;

  private WallPolyhedron(List<Halfspace> halfspaces, boolean solid, Point inner) {
    super(inner.dimension(), halfspaces, solid);
    this.walls = halfspaces.stream().map(Halfspace::row).toList();
    this.inner = inner;
    this.box = Box.within(dimension, walls);
  }

  /**
   * Finds the deepest point: the largest z such that every row not yet known to be 0 throughout is
   * at most -z. If z is 0, the rows with a positive multiplier are 0 throughout, and the search
   * goes on without them. Each round adds at least one such row.
   */
  static Optional<Polyhedron> of(Polyhedron start, List<Halfspace> more) {
    List<Halfspace> halfspaces = new ArrayList<>(start.halfspaces);
    for (Halfspace halfspace : more) {
      if (!(start.box().upperBound(halfspace.row(), Row.zero(start.dimension)) < 0)) {
        halfspaces.add(halfspace);
      }
    }
    Point known = start.inner();
    if (more.stream().allMatch(halfspace -> halfspace.row().signAt(known) < 0)) {
      return Optional.of(new WallPolyhedron(halfspaces, start.isSolid(), known));
    }
    BitSet level = new BitSet();
    while (true) {
      LinearProgram.Solution deepest = deepest(start.dimension, halfspaces, level);
      if (!(deepest.optimum() instanceof Optimum.Attained found) || found.value().signum() < 0) {
        return Optional.empty();
      }
      if (found.value().signum() > 0) {
        boolean solid =
            level.stream().allMatch(i -> halfspaces.get(i).row().toAffine().isConstant());
        return Optional.of(new WallPolyhedron(halfspaces, solid, found.point().dropLast()));
      }
      deepest.multipliers().keySet().forEach(level::set);
      if (level.stream().anyMatch(i -> halfspaces.get(i).strict())) {
        return Optional.empty();
      }
    }
  }

  private static LinearProgram.Solution deepest(
      int dimension, List<Halfspace> halfspaces, BitSet level) {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < halfspaces.size(); i++) {
      Row row = halfspaces.get(i).row();
      rows.add(row.extend(level.get(i) ? BigFraction.ZERO : row.scale()));
    }
    Row depth = Row.zero(dimension).extend(BigFraction.ONE);
    rows.add(depth.plus(BigFraction.ONE.negate()));
    return LinearProgram.maximize(depth, rows);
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
  public Box box() {
    return box;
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
  public Optimum maximize(Row objective) {
    return LinearProgram.maximize(objective, walls).optimum();
  }

  @Override
  public double excess(Row a, Row b, Slack slack) {
    double rough = box.upperBound(a, b);
    if (rough <= slack.below()) {
      return Math.max(0, rough);
    }
    Row gap = a.minus(b);
    if (gap.plus(slack.exact().negate()).signAt(inner) <= 0
        && maximize(gap) instanceof Optimum.Attained largest
        && largest.value().compareTo(slack.exact()) <= 0) {
      return Math.max(0, Numbers.roundUp(largest.value()));
    }
    return Double.POSITIVE_INFINITY;
  }

  /** Yes, unless the row is all but one of the walls. */
  @Override
  public boolean mayRiseAbove(Row row, double margin) {
    double[] unit = row.estimateUnit();
    return walls.stream()
        .map(Row::estimateUnit)
        .noneMatch(
            wall ->
                IntStream.range(0, unit.length)
                    .allMatch(i -> Math.abs(wall[i] - unit[i]) <= margin));
  }

  @Override
  public Optional<Outline> outline() {
    return Optional.empty();
  }
}
