package dev.cpwl.synthesis.listing;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.jumps.JumpFinder;
import dev.cpwl.synthesis.pieces.ArmChoice;
import dev.cpwl.synthesis.pieces.ListedCases;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares cases where they overlap, if their affine maps are known and there is a tolerance. */
public final class Overlaps {
  /** The share of the tolerance that an overlap may use up, and still be left alone. */
  public static final double SHARE = 0.25;

  private final Problem problem;
  private final List<ArmChoice> choices;
  private final List<List<Affine>> maps;

  /** Takes each case's arm, and the affine maps of the branching's picks on it. */
  Overlaps(Problem problem, List<ArmChoice> choices, List<List<Affine>> maps) {
    this.problem = problem;
    this.choices = choices;
    this.maps = maps;
  }

  /**
   * A guess in doubles at whether two cases agree where a part of the one meets the other. The
   * later may then stay whole, which spares cutting slivers from each of a solver's regions. A
   * wrong guess can only make the search for a network fail.
   */
  boolean agree(int one, Polyhedron part, int other, Polyhedron cover) {
    double[][] rows =
        Stream.concat(part.halfSpaces().stream(), cover.halfSpaces().stream())
            .map(side -> side.row().approximate())
            .toArray(double[][]::new);
    FloatPolyhedron overlap = new FloatPolyhedron(rows, part.dimension());
    double allowed = SHARE * problem.tolerance().doubleValue();
    return overlap.seemsEmpty()
        || rises(one, other)
            .allMatch(
                rise -> {
                  double[] top = overlap.maximize(rise.approximate());
                  return top != null && rise.estimateAt(top) <= allowed;
                });
  }

  /** Each affine map of one case less that of another, and the other way round. */
  private Stream<Row> rises(int one, int other) {
    int n = problem.dimension();
    return IntStream.range(0, maps.get(one).size())
        .mapToObj(i -> Row.of(maps.get(one).get(i), n).minus(Row.of(maps.get(other).get(i), n)))
        .flatMap(gap -> Stream.of(gap, gap.negate()));
  }

  /**
   * Refuses the cases if some must be cut, and are seen to jump. That needs the outputs to be
   * affine on each case, so that nothing can hide the jump.
   */
  void refuseJumps(
      Polyhedron cell, List<Optional<Polyhedron>> shapes, IntPredicate cut, Budget budget) {
    Graph graph = problem.graph();
    int[] fullDimensional =
        IntStream.range(0, shapes.size())
            .filter(i -> shapes.get(i).filter(Polyhedron::isFullDimensional).isPresent())
            .toArray();
    int[] covered =
        IntStream.range(0, fullDimensional.length)
            .filter(i -> cut.test(fullDimensional[i]))
            .toArray();
    if (covered.length > 0
        && !graph.outputs().isEmpty()
        && graph.branchings().size() == 1
        && graph.nodes().stream().allMatch(Pick.class::isInstance)) {
      List<Piece> pieces =
          Arrays.stream(fullDimensional)
              .mapToObj(
                  i -> Piece.of(shapes.get(i).orElseThrow(), outputsOn(i), List.of(choices.get(i))))
              .toList();
      JumpFinder.refuseOverlapping(new ListedCases(problem, cell, pieces, budget), covered, budget);
    }
  }

  private List<Affine> outputsOn(int number) {
    int n = problem.dimension();
    return problem.graph().outputs().stream()
        .map(
            output ->
                output.substitute(i -> i < n ? Affine.ofVariable(i) : maps.get(number).get(i - n)))
        .toList();
  }
}
