package dev.cpwl.synthesis.evidence;

import dev.cpwl.check.CircuitCheck;
import dev.cpwl.check.Match;
import dev.cpwl.check.Pieces;
import dev.cpwl.check.circuits.DistanceProof;
import dev.cpwl.check.circuits.LatticeForm;
import dev.cpwl.check.circuits.ReluSum;
import dev.cpwl.check.circuits.Shape;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.synthesis.geometry.FarkasProver;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds, piece by piece, the evidence that a circuit is within a limit of some pieces' maps. */
public final class CircuitProver {
  private CircuitProver() {}

  /** The checker's verdict on a circuit, if it is shown to be within a limit on every piece. */
  public static Optional<Match> match(Pieces pieces, Circuit circuit, double limit, Budget budget) {
    CircuitCheck check = new CircuitCheck(pieces, circuit);
    List<CircuitCheck.Distance> distances = new ArrayList<>();
    for (int output = 0; output < circuit.outputs().size(); output++) {
      Optional<List<CircuitCheck.Distance>> found = distances(pieces, check, output, limit, budget);
      if (found.isEmpty()) {
        return Optional.empty();
      }
      distances.addAll(found.get());
    }
    return Optional.of(check.match(distances));
  }

  /** The checker's bound for one output on each piece, if all are shown to be within a limit. */
  public static Optional<List<CircuitCheck.Distance>> distances(
      Pieces pieces, CircuitCheck check, int output, double limit, Budget budget) {
    CircuitCheck.Distance[] found = new CircuitCheck.Distance[pieces.list().size()];
    boolean near =
        budget.all(
            "proving",
            found.length,
            i ->
                proof(check.shape(output), pieces.list().get(i), output, limit)
                    .map(proof -> found[i] = check.distance(i, output, proof))
                    .filter(distance -> distance.bound() <= limit)
                    .isPresent());
    return near ? Optional.of(List.of(found)) : Optional.empty();
  }

  /** Whether a circuit of one output is within a limit of one of the pieces' outputs. */
  public static boolean fits(
      Pieces pieces, Circuit circuit, int output, double limit, Budget budget) {
    Shape shape = Shape.of(circuit, 0);
    return budget.all(
        "proving",
        pieces.list().size(),
        i -> {
          Pieces.Piece piece = pieces.list().get(i);
          return proof(shape, piece, output, limit)
              .filter(
                  proof -> shape.distance(piece.cell(), piece.maps().get(output), proof) <= limit)
              .isPresent();
        });
  }

  private static Optional<? extends DistanceProof> proof(
      Shape shape, Pieces.Piece piece, int output, double limit) {
    FarkasProver prover = new FarkasProver(piece.cell());
    Affine map = piece.maps().get(output);
    if (shape instanceof LatticeForm lattice) {
      return LatticeProver.within(lattice, prover, piece.cell().rowOf(map), limit);
    }
    return shape instanceof ReluSum sum
        ? signs(sum, prover, map, limit)
        : Optional.of(new DistanceProof.Knots());
  }

  /** Each ReLU is taken as it is at the cell's centre, unless only the other way works. */
  private static Optional<DistanceProof> signs(
      ReluSum sum, FarkasProver prover, Affine map, double limit) {
    double[] centre = prover.estimateCentre();
    List<Boolean> active = new ArrayList<>();
    List<Farkas> wrongSides = new ArrayList<>();
    for (Row argument : sum.arguments()) {
      boolean positive = argument.estimateAt(centre) > 0;
      FarkasProver.CertifiedBound wrong = wrongSide(argument, positive, prover, limit);
      if (wrong.value() > limit) {
        positive = !positive;
        wrong = wrongSide(argument, positive, prover, limit);
      }
      if (wrong.value() > limit) {
        return Optional.empty();
      }
      active.add(positive);
      wrongSides.add(wrong.certificate());
    }
    Row rest = prover.cell().rowOf(sum.residual(active, map));
    return Optional.of(
        new DistanceProof.Signs(
            active,
            wrongSides,
            wrongSide(rest, false, prover, limit).certificate(),
            wrongSide(rest, true, prover, limit).certificate()));
  }

  /** How far a row that should be positive, or negative, gets to the other side of 0. */
  private static FarkasProver.CertifiedBound wrongSide(
      Row row, boolean positive, FarkasProver prover, double limit) {
    Row zero = prover.cell().zero();
    return positive ? prover.bound(zero, row, limit) : prover.bound(row, zero, limit);
  }
}
