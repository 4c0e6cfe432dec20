package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Refuses a later case that shows with another value where an earlier one ends. Cutting the earlier
 * cases away from it would find the same jump, after slivers of slivers.
 */
final class Leaks {
  static final String CLOSE_HAIRLINE =
      "give the wall between the earlier cases the same digits in both, or let them overlap";

  /** Two walls are one, written twice, if their unit forms are this near. */
  private static final double TWINS = 0x1p-24;

  /**
   * A point where a later case takes over from an earlier one, and how far apart their laws are
   * there.
   */
  private record Leak(int later, int earlier, Point point, BigFraction size) {}

  private final Overlaps overlaps;
  private final Problem problem;
  private final IntFunction<Polyhedron> shapes;
  private final IntFunction<int[]> earlier;
  private final int[] cases;
  private final Budget budget;

  /**
   * Takes the cases that meet the cell, each one's shape, and the earlier ones that it may meet.
   */
  Leaks(
      Overlaps overlaps,
      int[] cases,
      IntFunction<Polyhedron> shapes,
      IntFunction<int[]> earlier,
      Budget budget) {
    this.overlaps = overlaps;
    this.problem = overlaps.problem();
    this.shapes = shapes;
    this.earlier = earlier;
    this.cases = cases;
    this.budget = budget;
  }

  /**
   * Refuses a case that leaks. The message is of a wide step if any case has one, since a user can
   * see that.
   */
  void refuse(int later) {
    if (!areResults()) {
      return;
    }
    int[] rivals = disagreeing(later);
    Optional<Diagnostic> error =
        step(later, rivals).or(() -> hairline(later, rivals).map(thin -> firstStep().orElse(thin)));
    if (error.isPresent()) {
      throw Refusal.evident(List.of(error.get()), List.of());
    }
  }

  /**
   * A solver writes the wall between two regions twice, with other last digits, which leaves a
   * hairline between them.
   */
  private Optional<Diagnostic> hairline(int later, int[] rivals) {
    int[] near = earlier.apply(later);
    for (int one : rivals) {
      for (int other : near) {
        Optional<Point> seen =
            hairlines(shapes.apply(one), shapes.apply(other)).stream()
                .flatMap(line -> shapes.apply(later).unlisted().solidCut(line).stream())
                .flatMap(
                    sliver ->
                        tears(later, one)
                            .flatMap(tear -> sliver.solidCutBy(List.of(tear)).stream()))
                .map(Polyhedron::inner)
                .filter(
                    point ->
                        Arrays.stream(near).noneMatch(any -> shapes.apply(any).contains(point)))
                .findFirst();
        if (seen.isPresent()) {
          return Optional.of(hairlineError(leak(later, one, seen.get()), other));
        }
      }
    }
    return Optional.empty();
  }

  private int[] disagreeing(int later) {
    return Arrays.stream(earlier.apply(later))
        .filter(one -> !overlaps.agree(later, shapes.apply(later), one, shapes.apply(one)))
        .toArray();
  }

  /**
   * For each output and sign, the wall of the points where two cases differ by the tolerance or
   * more.
   */
  private Stream<Row> tears(int later, int one) {
    return overlaps.rises(later, one).map(rise -> rise.negate().plus(problem.tolerance()));
  }

  private Leak leak(int later, int one, Point point) {
    return new Leak(
        later,
        one,
        point,
        overlaps
            .rises(later, one)
            .map(rise -> point.valueOf(rise))
            .reduce(Numbers::max)
            .orElseThrow());
  }

  private Optional<Diagnostic> firstStep() {
    return Arrays.stream(cases)
        .mapToObj(later -> step(later, disagreeing(later)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** The largest step into a case. */
  private Optional<Diagnostic> step(int later, int[] rivals) {
    budget.check();
    return Arrays.stream(rivals)
        .boxed()
        .flatMap(one -> steps(later, one))
        .max(Comparator.comparing(Leak::size))
        .map(this::stepError);
  }

  /**
   * Points where a wall of one case runs through a later case that differs, with no other earlier
   * case near.
   */
  private Stream<Leak> steps(int later, int one) {
    List<Row> own = rowsOf(one);
    Metric metric = new Metric(problem.scope().widths());
    int[] others = Arrays.stream(earlier.apply(later)).filter(other -> other != one).toArray();
    return tears(later, one)
        .flatMap(
            tear -> {
              List<Row> torn = Stream.concat(rowsOf(later).stream(), Stream.of(tear)).toList();
              return innerOf(torn, own).stream()
                  .flatMap(
                      inside ->
                          own.stream()
                              .flatMap(
                                  wall ->
                                      innerOf(
                                          torn,
                                          own.stream()
                                              .map(row -> row.equals(wall) ? row.negate() : row)
                                              .toList())
                                          .map(beyond -> Point.crossing(wall, inside, beyond))
                                          .stream()));
            })
        .filter(
            point ->
                Arrays.stream(others)
                    .noneMatch(other -> metric.mayReach(point, shapes.apply(other))))
        .filter(
            point ->
                Arrays.stream(others)
                    .noneMatch(
                        other -> rowsOf(other).stream().allMatch(row -> point.signOf(row) <= 0)))
        .map(point -> leak(later, one, point));
  }

  private List<Row> rowsOf(int number) {
    return shapes.apply(number).halfspaces().stream().map(HalfSpace::row).toList();
  }

  /** A point strictly within two lists of walls, if doubles find one. */
  private Optional<Point> innerOf(List<Row> some, List<Row> more) {
    List<Row> all = Stream.concat(some.stream(), more.stream()).toList();
    return Optional.of(
            new FloatPolyhedron(
                all.stream().map(Row::approximate).toArray(double[][]::new), problem.dimension()))
        .filter(FloatPolyhedron::isSolid)
        .map(sketch -> Point.of(sketch.centre()))
        .filter(point -> all.stream().allMatch(row -> point.signOf(row) < 0));
  }

  /** Whether the cases' laws are the problem's outputs, so that nothing can hide a jump in them. */
  private boolean areResults() {
    Graph graph = problem.graph();
    return graph.branchings().size() == 1
        && graph.nodes().stream().allMatch(Pick.class::isInstance)
        && graph.outputs().stream()
            .allMatch(
                output ->
                    output.isVariable()
                        || output.variables().allMatch(signal -> signal < graph.inputs()));
  }

  /** The halfspaces of each hairline that there may be between two cases. */
  private static List<List<HalfSpace>> hairlines(Polyhedron one, Polyhedron other) {
    List<List<HalfSpace>> lines = new ArrayList<>();
    for (HalfSpace a : one.halfspaces()) {
      for (HalfSpace b : other.halfspaces()) {
        if (areTwins(a.row(), b.row())) {
          lines.add(
              Stream.concat(one.halfspaces().stream(), other.halfspaces().stream())
                  .map(side -> side.equals(a) || side.equals(b) ? side.complement() : side)
                  .toList());
        }
      }
    }
    return lines;
  }

  /** Whether a solid shape lies between two copies of one wall. */
  static boolean isHairline(Polyhedron shape) {
    List<Row> walls = shape.walls();
    return shape.isSolid()
        && walls.stream().anyMatch(a -> walls.stream().anyMatch(b -> areTwins(a, b)));
  }

  /** Whether two walls are all but opposite, and yet not parallel as a person's would be. */
  private static boolean areTwins(Row a, Row b) {
    double[] one = Rows.estimateUnit(a);
    double[] other = Rows.estimateUnit(b);
    return IntStream.range(0, a.dimension()).allMatch(i -> Math.abs(one[i] + other[i]) < TWINS)
        && Math.abs(one[a.dimension()] + other[a.dimension()])
            <= TWINS * (1 + Math.abs(one[a.dimension()]))
        && !Rows.isOpposite(level(a), level(b));
  }

  private static Row level(Row wall) {
    return Row.of(wall.toAffine().withConstant(BigFraction.ZERO), wall.dimension());
  }

  private Diagnostic stepError(Leak leak) {
    return error(
            leak,
            "where this case takes over from the case on line "
                + overlaps.spanOf(leak.earlier).line())
        .withNote("the two overlap with different values, and no other earlier case is near")
        .withRemedy(
            "make them agree there; if a solver has lost a wall of one, export the regions again with a finer tolerance");
  }

  private Diagnostic hairlineError(Leak leak, int other) {
    return error(
            leak,
            "where this case shows through a hairline between the cases on lines %d and %d"
                .formatted(overlaps.spanOf(leak.earlier).line(), overlaps.spanOf(other).line()))
        .withRemedy(
            CLOSE_HAIRLINE
                + "; if a solver has lost a wall of this case, export the regions again with a finer tolerance");
  }

  private Diagnostic error(Leak leak, String where) {
    Messages messages = new Messages(problem);
    return messages.error(
        Code.JUMP,
        overlaps.spanOf(leak.later),
        "a jump of "
            + Numbers.format(leak.size.doubleValue(), 3)
            + messages.at(" at ", leak.point)
            + ", "
            + where,
        leak.point);
  }
}
