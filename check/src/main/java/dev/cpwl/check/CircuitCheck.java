package dev.cpwl.check;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.circuits.DistanceProof;
import dev.cpwl.check.circuits.Shape;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Graph;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Holds a circuit against the affine maps of some pieces. The evidence comes one piece and one
 * output at a time, from any thread, so that it need not all be in memory.
 */
public final class CircuitCheck {
  private final Pieces pieces;
  private final Circuit circuit;
  private final List<Shape> shapes;

  /** A proved bound on how far one output is from one piece's map. */
  public static final class Distance {
    private final CircuitCheck check;
    private final int piece;
    private final int output;
    private final double bound;

    private Distance(CircuitCheck check, int piece, int output, double bound) {
      this.check = check;
      this.piece = piece;
      this.output = output;
      this.bound = bound;
    }

    public double bound() {
      return bound;
    }
  }

  /** Takes a circuit in the coordinates of the pieces' scope. */
  public CircuitCheck(Pieces pieces, Circuit circuit) {
    Graph graph = pieces.scope.graph();
    require(circuit.inputs() == graph.inputs(), "a circuit has other inputs");
    require(circuit.outputs().size() == graph.outputs().size(), "a circuit has other outputs");
    this.pieces = pieces;
    this.circuit = circuit;
    this.shapes =
        IntStream.range(0, graph.outputs().size())
            .mapToObj(output -> Shape.of(circuit, output))
            .toList();
  }

  public Shape shape(int output) {
    return element(shapes, output, "output");
  }

  /** What some evidence shows of one output on one piece. */
  public Distance distance(int piece, int output, DistanceProof proof) {
    Pieces.Piece own = element(pieces.list(), piece, "piece");
    Shape shape = shape(output);
    return new Distance(
        this, piece, output, shape.distance(own.cell(), own.maps().get(output), proof));
  }

  /** The circuit with its error, given the distance on each piece, output by output. */
  public Match match(List<Distance> distances) {
    int count = pieces.list().size();
    int seen = 0;
    double error = 0;
    for (Distance distance : distances) {
      require(
          distance.check == this && (long) distance.output * count + distance.piece == seen++,
          "a distance is out of its place");
      error = Math.max(error, distance.bound);
    }
    require(seen == (long) count * shapes.size(), "a piece was not held against the circuit");
    return Match.on(pieces, circuit, error);
  }
}
