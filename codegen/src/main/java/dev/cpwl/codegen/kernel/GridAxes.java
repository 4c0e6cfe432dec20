package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Op;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.codegen.plan.RoundedAxis;
import dev.cpwl.model.Optimize;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The rows of all the axes of a plan's grids, and the search for a coordinate among them. */
final class GridAxes {
  /**
   * Where a coordinate is on an axis. Its fraction of its cell is {@code share + remainder +
   * offset}, and the first two are those of its anchor.
   *
   * @param scale one over the cell's width; 0 from the last knot on
   * @param low what the cell's first knot adds to a place among the values
   * @param own what the anchor adds
   * @param step how much more the cell's last knot adds than its first
   */
  record Position(
      Expr anchor,
      Expr scale,
      Expr share,
      Expr remainder,
      Expr offset,
      Expr low,
      Expr own,
      Expr step) {}

  private final List<RoundedAxis> axes;
  private final Table knots;
  private final Table anchors;
  private final Table cells;
  private final Bisection bisection;

  GridAxes(List<RoundedAxis> axes, Optimize optimize, String prefix) {
    this.axes = axes;
    List<RoundedAxis.Row> rows = axes.stream().flatMap(axis -> axis.rows().stream()).toList();
    knots =
        new Table.Reals(
            Searches.tableName(prefix, "KNOTS"),
            "Where each row of each axis starts, and one over the width of its cell.",
            rows.stream()
                .flatMapToDouble(row -> DoubleStream.of(Bisection.stored(row.start()), row.scale()))
                .toArray());
    anchors =
        new Table.Reals(
            Searches.tableName(prefix, "ANCHORS"),
            "What each row is measured from, then the fraction of its cell below that, in two parts.",
            rows.stream()
                .flatMapToDouble(row -> DoubleStream.of(row.anchor(), row.share(), row.remainder()))
                .toArray());
    cells =
        new Table.Ints(
            Searches.tableName(prefix, "CELLS"),
            "For each row, the indices of its cell's first knot and of its anchor, then the cell's span.",
            rows.stream()
                .flatMapToInt(row -> IntStream.of(row.low(), row.own(), row.high() - row.low()))
                .toArray());
    List<Bisection.Sorted> lists =
        axes.stream()
            .map(axis -> new Bisection.Sorted(axis.buckets(), axis.rows().size()))
            .toList();
    bisection = new Bisection(knots, 2, lists, optimize);
  }

  /** A coordinate, moved to the nearest end of an axis that it is beyond. */
  static Expr held(RoutineBuilder code, RoundedAxis axis, Expr x) {
    return code.let("held", x.max(Expr.real(axis.lowest())).min(Expr.real(axis.highest())));
  }

  /**
   * The position of x in the row that holds {@code near}. Both are within the axis.
   *
   * @param stride how far apart among the values two neighbours along the axis are
   */
  Position find(RoutineBuilder code, RoundedAxis axis, int stride, Expr near, Expr x) {
    int list = axes.indexOf(axis);
    Expr row = bisection.find(code, Expr.of(list), near);
    Expr scale = knots.at(row.plus(1));
    if (axis.isHalved()) {
      Expr at = code.let("at", row.apply(Op.SHIFT_RIGHT, Expr.of(1)).times(3));
      return new Position(
          anchors.at(at),
          scale,
          code.let("share", anchors.at(at.plus(1))),
          anchors.at(at.plus(2)),
          code.let("offset", x.minus(anchors.at(at)).times(scale)),
          cells.at(at).times(stride),
          cells.at(at.plus(1)).times(stride),
          code.let("step", cells.at(at.plus(2)).times(stride)));
    }
    Expr cell =
        code.let("cell", row.plus(-bisection.firstPlace(list)).apply(Op.SHIFT_RIGHT, Expr.of(1)));
    return new Position(
        knots.at(row),
        scale,
        Expr.real(0),
        Expr.real(0),
        code.let("fraction", x.minus(knots.at(row)).times(scale)),
        cell.times(stride),
        cell.times(stride),
        code.let("step", Expr.of(stride).mask(cell.plus(1 - axis.rows().size()).sign())));
  }
}
