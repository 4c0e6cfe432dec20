package dev.cpwl.synthesis.analysis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.synthesis.analysis.Comparison.Difference;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.partition.Partitioner;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.pieces.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * One graph for the difference of two functions. What they have in common becomes one node, and so
 * cancels or is listed once: after a small edit to a function of 2^40 pieces, few may be left. And
 * since listing goes depth first, each side is only ever listed inside a piece of the other.
 */
final class JointGraph {
  private final Definition first;
  private final List<Affine> halfSpaces;
  private final Graph graph;

  JointGraph(Definition first, Definition second) {
    this.first = first;
    this.halfSpaces =
        Stream.concat(first.halfSpaces().stream(), second.halfSpaces().stream())
            .distinct()
            .toList();
    this.graph = difference(first.graph(), second.graph());
  }

  /** Whether two circuits are the same but for the order of their gates and operands. */
  static boolean same(Circuit first, Circuit second) {
    return isZero(difference(Graph.of(first), Graph.of(second)));
  }

  private static Graph difference(Graph first, Graph second) {
    GraphBuilder both = GraphBuilder.ignoringPlaces(first.inputs());
    List<Affine> a = both.apply(first, both.inputs());
    List<Affine> b = both.apply(second, both.inputs());
    return both.graph(
        IntStream.range(0, a.size()).mapToObj(i -> a.get(i).minus(b.get(i))).toList());
  }

  private static boolean isZero(Graph graph) {
    return graph.outputs().stream().allMatch(Affine.ZERO::equals);
  }

  /** Whether the difference has cancelled to 0 in every output. */
  boolean cancels() {
    return isZero(graph);
  }

  /** Lists the difference's pieces, and gives its largest absolute value on them. */
  Optional<Difference> largest(int maxPieces, Budget budget) {
    if (Tile.inside(halfSpaces, graph.inputs()).filter(Polyhedron::isFullDimensional).isEmpty()) {
      return Optional.empty();
    }
    Problem problem =
        Problem.of(
            new Definition(
                first.signature(), graph, halfSpaces, first.domainSpan(), BigFraction.ZERO),
            PieceLimit.required(maxPieces));
    List<Piece> pieces;
    try {
      pieces = Partitioner.unchecked(problem, PieceLimit.required(maxPieces), budget);
    } catch (PieceLimit.Exceeded e) {
      throw new CpwlException(
          Diagnostic.error(
                  Code.PIECE_LIMIT,
                  first.signature().span(),
                  "the functions have too many pieces to decide whether they are equal")
              .withNote(
                  "their difference has more than "
                      + maxPieces
                      + ", or takes more work than that many should")
              .withRemedy("compare them on a smaller domain, or raise --max-pieces"));
    }
    return budget
        .map(
            "comparing pieces",
            pieces.size(),
            i ->
                Differences.largest(
                    pieces.get(i).shape(),
                    pieces.get(i).rows(),
                    point -> problem.inputsAt(point).orElseThrow()))
        .stream()
        .max(Difference.ORDER);
  }
}
