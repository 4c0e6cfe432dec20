package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.kernel.GridAxes.Position;
import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Op;
import dev.cpwl.codegen.loop.Routine;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.codegen.loop.Type;
import dev.cpwl.codegen.plan.GridValues;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.RoundedAxis;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Precision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Interpolates in a plan's grids. The value is that at the point's {@linkplain RoundedAxis
 * anchors}, plus each offset's share of the rise along its step of the point's {@link GridPath}. So
 * it is exact at a grid point, where all offsets are 0. A last min and max keep it among the path's
 * values.
 *
 * <p>Anchors at the ends of cells make a corner of the point's own simplex. One within a cell may
 * lie in another simplex, and then the difference between the two affine maps there is added.
 */
public final class GridKernel {
  /**
   * A point's place in a grid. Corners are places among the values.
   *
   * @param corner the lowest of its cell
   * @param anchor the place of its anchors
   * @param anchorPath the simplex that holds the anchors, if that can differ from the point's
   */
  record Simplex(
      List<Position> point,
      Expr corner,
      Expr anchor,
      GridPath path,
      Optional<GridPath> anchorPath) {}

  /** A coordinate, with its noise, its drift and a number just past it: see {@link SlopeKernel}. */
  record Drifting(Expr x, Expr noise, Expr drift, Expr nudged) {}

  private final List<GridValues> grids;
  private final String prefix;
  private final Precision precision;
  private final Map<List<RoundedAxis>, List<GridValues>> groups = new LinkedHashMap<>();
  private final Map<GridValues, Integer> firstValues = new HashMap<>();
  private final Table values;
  private final GridAxes axes;

  GridKernel(Plan plan, Optimize optimize, String prefix) {
    this.prefix = prefix;
    precision = plan.precision();
    grids = plan.grids();
    for (GridValues grid : grids) {
      groups.computeIfAbsent(grid.axes(), key -> new ArrayList<>()).add(grid);
    }
    double[] all = new double[grids.stream().mapToInt(GridValues::size).sum()];
    int at = 0;
    for (List<GridValues> group : groups.values()) {
      for (int point = 0; point < group.get(0).size(); point++) {
        for (GridValues grid : group) {
          firstValues.putIfAbsent(grid, at);
          all[at++] = grid.value(point);
        }
      }
    }
    values =
        new Table.Reals(
            Searches.tableName(prefix, "GRIDS"),
            "The values at each point, with the last axis fastest. Grids over the same axes take turns.",
            all);
    List<RoundedAxis> distinct =
        grids.stream().flatMap(grid -> grid.axes().stream()).distinct().toList();
    axes = new GridAxes(distinct, optimize, prefix);
  }

  /** Finds the simplex of a point, which serves every grid over the same axes. */
  Simplex locate(RoutineBuilder code, GridValues grid, List<Expr> coordinates) {
    List<Position> point = new ArrayList<>();
    for (int a = 0; a < coordinates.size(); a++) {
      Expr x = GridAxes.held(code, grid.axes().get(a), coordinates.get(a));
      point.add(find(code, grid, a, x, x));
    }
    Expr corner = code.let("corner", total(point, Position::low));
    Expr anchor = grid.isHalved() ? code.let("anchor", total(point, Position::own)) : corner;
    if (!grid.hasInnerAnchor()) {
      GridPath.Order order =
          (a, b) -> {
            Expr lead = point.get(a).offset().minus(point.get(b).offset());
            // Shares are 0 or 1, and offsets at most 1 in size, so unequal shares decide.
            Expr shares = point.get(a).share().minus(point.get(b).share());
            return grid.isHalved() ? Expr.real(4).times(shares).plus(lead) : lead;
          };
      return new Simplex(
          point, corner, anchor, GridPath.of(code, corner, point, order), Optional.empty());
    }
    List<List<Expr>> fractions = point.stream().map(each -> fraction(code, each)).toList();
    List<List<Expr>> shares =
        point.stream().map(each -> List.of(each.share(), each.remainder(), each.offset())).toList();
    return new Simplex(
        point,
        corner,
        anchor,
        GridPath.of(code, corner, point, GridPath.lexicographic(fractions)),
        Optional.of(GridPath.of(code, corner, point, GridPath.lexicographic(shares))));
  }

  private Position find(RoutineBuilder code, GridValues grid, int axis, Expr near, Expr x) {
    int turns = Objects.requireNonNull(groups.get(grid.axes())).size();
    return axes.find(code, grid.axes().get(axis), turns * grid.stride(axis), near, x);
  }

  private static Expr total(List<Position> point, Function<Position, Expr> part) {
    return point.stream().map(part).reduce(Expr.of(0), Expr::plus);
  }

  /** A fraction as its rounded value and what rounding took from that, by Dekker's sum. */
  private static List<Expr> fraction(RoutineBuilder code, Position at) {
    Expr head = code.let("head", at.share().plus(at.offset()));
    Expr lost = at.offset().minus(head.minus(at.share()));
    return List.of(head, code.let("tail", lost.plus(at.remainder())));
  }

  Expr value(RoutineBuilder code, GridValues grid, Simplex simplex) {
    List<Expr> corners = new ArrayList<>(List.of(code.let("value", at(grid, simplex.corner))));
    List<Expr> terms = new ArrayList<>();
    for (int a = 0; a < simplex.point.size(); a++) {
      Position position = simplex.point.get(a);
      corners.add(code.let("value", at(grid, simplex.path.afters().get(a))));
      Expr rise = corners.get(a + 1).minus(at(grid, simplex.path.befores().get(a)));
      Expr term = position.offset().times(rise);
      if (simplex.anchorPath.isPresent()) {
        Expr twist = rise.minus(rise(grid, simplex.anchorPath.get(), a));
        term = term.plus(position.share().times(twist));
      }
      terms.add(term);
    }
    Expr height = grid.isHalved() ? at(grid, simplex.anchor) : corners.get(0);
    Expr sum = code.let("sum", height.plus(Formulas.balanced(Op.ADD, terms)));
    return sum.max(Formulas.balanced(Op.MIN, corners)).min(Formulas.balanced(Op.MAX, corners));
  }

  /**
   * The slope along each axis in the simplex that a point drifts into. Fractions that differ by
   * less than their rounding are ordered by their rates of change. A coordinate below its axis
   * stays at the first knot, so its step comes last; one above it has no step.
   */
  List<Expr> slopes(RoutineBuilder code, GridValues grid, List<Drifting> coordinates) {
    List<Position> point = new ArrayList<>();
    List<Expr> belows = new ArrayList<>();
    List<Expr> shares = new ArrayList<>();
    List<Expr> doubts = new ArrayList<>();
    List<Expr> rates = new ArrayList<>();
    for (int a = 0; a < coordinates.size(); a++) {
      Drifting given = coordinates.get(a);
      RoundedAxis axis = grid.axes().get(a);
      Expr x = GridAxes.held(code, axis, given.x);
      Position at = find(code, grid, a, GridAxes.held(code, axis, given.nudged), x);
      Expr below = code.let("below", given.nudged.less(Expr.real(axis.lowest())));
      Expr rounding = Expr.real(4 * precision.unit()).times(x.abs().max(at.anchor().abs()));
      point.add(at);
      belows.add(below);
      shares.add(code.let("share", below.choose(Expr.real(-1), at.share())));
      Expr doubt = given.noise.plus(rounding).times(at.scale());
      doubts.add(code.let("doubt", below.choose(Expr.real(0), doubt)));
      rates.add(code.let("rate", given.drift.times(at.scale())));
    }
    GridPath.Order order =
        (a, b) -> {
          Expr anchors = shares.get(a).minus(shares.get(b));
          if (grid.hasInnerAnchor()) {
            anchors = anchors.plus(point.get(a).remainder().minus(point.get(b).remainder()));
          }
          Expr gap =
              code.let("gap", anchors.plus(point.get(a).offset().minus(point.get(b).offset())));
          Expr tied = gap.abs().atMost(doubts.get(a).plus(doubts.get(b)));
          return code.let("lead", tied.choose(rates.get(a).minus(rates.get(b)), gap));
        };
    Expr corner = code.let("corner", total(point, Position::low));
    GridPath path = GridPath.of(code, corner, point, GridPath.ranked(code, point.size(), order));
    return IntStream.range(0, point.size())
        .mapToObj(
            a ->
                belows.get(a).choose(Expr.real(0), rise(grid, path, a).times(point.get(a).scale())))
        .toList();
  }

  private Expr rise(GridValues grid, GridPath path, int axis) {
    return at(grid, path.afters().get(axis)).minus(at(grid, path.befores().get(axis)));
  }

  private Expr at(GridValues grid, Expr corner) {
    return values.at(corner.plus(Objects.requireNonNull(firstValues.get(grid))));
  }

  /**
   * A routine that does something with the grid whose place in {@link Plan#grids} is its first
   * argument.
   *
   * @param parameters adds the other parameters
   * @param body writes what is done with one grid, given those
   */
  Routine choosing(String doc, Function<RoutineBuilder, List<Expr>> parameters, Body body) {
    return choosing(0, grids.size(), doc, parameters, body);
  }

  private Routine choosing(
      int from, int to, String doc, Function<RoutineBuilder, List<Expr>> parameters, Body body) {
    String name =
        (prefix.isEmpty() ? "grid" : prefix + "Grid") + from + (to - from > 1 ? "To" + to : "");
    RoutineBuilder code = new RoutineBuilder(name, doc);
    List<Expr> all =
        new ArrayList<>(to - from > 1 ? List.of(code.parameter("grid", Type.INT)) : List.of());
    List<Expr> others = parameters.apply(code);
    all.addAll(others);
    if (to - from == 1) {
      body.write(code, grids.get(from), others);
      return code.build();
    }
    int middle = (from + to) / 2;
    code.when(
        all.get(0).less(Expr.of(middle)),
        () -> code.run(call(choosing(from, middle, doc, parameters, body), all)),
        () -> code.run(call(choosing(middle, to, doc, parameters, body), all)));
    return code.build();
  }

  /** Calls what {@link #choosing} gives, which takes no place if it has one grid. */
  static Expr.Call call(Routine routine, List<Expr> arguments) {
    return routine.call(
        arguments.subList(arguments.size() - routine.parameters().size(), arguments.size()));
  }

  /** What is done with one grid. */
  interface Body {
    void write(RoutineBuilder code, GridValues grid, List<Expr> parameters);
  }
}
