package dev.cpwl.synthesis.simplify;

import dev.cpwl.check.CircuitCheck;
import dev.cpwl.check.Scope;
import dev.cpwl.check.circuits.LatticeForm;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.analysis.Comparison;
import dev.cpwl.synthesis.analysis.Peak;
import dev.cpwl.synthesis.evidence.CircuitProver;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.verification.Maximum;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Has the checker bound the difference between a function and the one that is to replace it. A
 * result with cases is compared piece by piece, and a lattice form is held against the source's
 * pieces. For any other, branch and bound stops well short of the exact difference, which can take
 * far longer to find than a bound that will do.
 */
public final class DifferenceBounds {
  /** The share of the limit by which a bound from branching may exceed the largest difference. */
  private static final BigFraction GAP = BigFraction.of(1, 50);

  /** The most searches for one such bound. Each at least halves the gap. */
  private static final int ATTEMPTS = 6;

  private DifferenceBounds() {}

  /**
   * For each output, a proved bound on the difference wherever a case of the source holds. It is
   * empty if some output is not shown to be within its limit.
   */
  public static Optional<List<BigFraction>> of(
      Synthesis source, Synthesis result, List<BigFraction> limits) {
    Optional<Circuit> gates = Reductions.gatesOf(result.definition().graph());
    if (gates.isEmpty()) {
      List<Peak> peaks = Comparison.largestOfEach(source, result);
      return forEach(
          limits,
          (output, limit) -> peaks.get(output).bound().filter(most -> most.compareTo(limit) <= 0));
    }
    return LatticeForm.suits(gates.get()) && source.fewPieces().isPresent()
        ? onPieces(
            source.fewPieces().get().partition(), gates.get(), limits, source.settings().budget())
        : byBranching(source, result, limits);
  }

  /** Compares the two proved circuits, in which what they have in common cancels. */
  private static Optional<List<BigFraction>> byBranching(
      Synthesis source, Synthesis result, List<BigFraction> limits) {
    GraphBuilder both = new GraphBuilder(source.signature().inputs());
    List<Affine> own = both.apply(source.circuit(), both.inputs());
    List<Affine> other = both.apply(result.circuit(), both.inputs());
    BigFraction error =
        BigFraction.from(source.errorBound()).add(BigFraction.from(result.errorBound()));
    return forEach(
        limits,
        (output, limit) -> {
          Graph gap = both.graph(List.of(own.get(output).minus(other.get(output))));
          if (gap.outputs().get(0).equals(Affine.ZERO)) {
            return Optional.of(error).filter(most -> most.compareTo(limit) <= 0);
          }
          List<Graph> parts = SeparableSum.parts(gap);
          BigFraction room = limit.subtract(error);
          return upperBound(source, parts, UnaryOperator.identity(), room)
              .flatMap(
                  above ->
                      upperBound(source, parts, Affine::negate, room)
                          .map(below -> Numbers.max(above, below)))
              .map(error::add);
        });
  }

  /**
   * A bound on the sum of some graphs' outputs, each with a sign. The search is repeated with a
   * smaller gap while it leaves the limit undecided.
   */
  private static Optional<BigFraction> upperBound(
      Synthesis source, List<Graph> parts, UnaryOperator<Affine> sign, BigFraction limit) {
    BigFraction gap = limit.multiply(GAP);
    for (int attempt = 0; attempt < ATTEMPTS && gap.signum() >= 0; attempt++) {
      BigFraction reached = BigFraction.ZERO;
      BigFraction bound = BigFraction.ZERO;
      boolean complete = true;
      for (Graph part : parts) {
        Maximum found =
            LimitedSearch.maximize(
                source, part, sign.apply(part.outputs().get(0)), gap.divide(parts.size()), 1);
        if (found.best().isEmpty() || found.bound().isEmpty()) {
          return Optional.empty();
        }
        reached = reached.add(found.best().get().value());
        bound = bound.add(found.bound().get());
        complete &= found.status() == Maximum.Status.PROVED;
      }
      if (bound.compareTo(limit) <= 0 || !complete) {
        return Optional.of(bound).filter(most -> most.compareTo(limit) <= 0);
      }
      gap = limit.subtract(reached).divide(2);
    }
    return Optional.empty();
  }

  /** A bound for each output, unless one has none. */
  private static Optional<List<BigFraction>> forEach(
      List<BigFraction> limits, BiFunction<Integer, BigFraction, Optional<BigFraction>> bound) {
    List<BigFraction> bounds =
        IntStream.range(0, limits.size())
            .mapToObj(output -> bound.apply(output, limits.get(output)))
            .takeWhile(Optional::isPresent)
            .map(Optional::orElseThrow)
            .toList();
    return bounds.size() == limits.size() ? Optional.of(bounds) : Optional.empty();
  }

  /** Holds lattice forms against each affine map of the source, with no listing of their own. */
  private static Optional<List<BigFraction>> onPieces(
      Partition partition, Circuit lattices, List<BigFraction> limits, Budget budget) {
    Optional<Circuit> lowered = inCoordinates(lattices, partition.problem().scope());
    if (lowered.isEmpty()) {
      return Optional.empty();
    }
    CircuitCheck check = new CircuitCheck(partition.checked(), lowered.get());
    return forEach(
        limits,
        (output, limit) ->
            CircuitProver.distances(
                    partition.checked(), check, output, Numbers.roundDown(limit), budget)
                .map(
                    all ->
                        BigFraction.from(
                            all.stream()
                                .mapToDouble(CircuitCheck.Distance::bound)
                                .max()
                                .orElseThrow())));
  }

  /**
   * Lattice forms in the coordinates of some pieces, if they read the inputs only through those.
   * The coordinates are in reduced echelon form, so each is the only one to read its first input.
   */
  private static Optional<Circuit> inCoordinates(Circuit lattices, Scope scope) {
    List<Affine> coordinates = scope.coordinates();
    List<Affine> inputs = new ArrayList<>(Collections.nCopies(lattices.inputs(), Affine.ZERO));
    for (int axis = 0; axis < coordinates.size(); axis++) {
      inputs.set(coordinates.get(axis).variable(0), Affine.ofVariable(axis));
    }
    GraphBuilder lower = new GraphBuilder(coordinates.size());
    Circuit lowered = lower.circuit(lower.apply(lattices, inputs));
    GraphBuilder both = new GraphBuilder(lattices.inputs());
    return Optional.of(lowered)
        .filter(
            circuit ->
                both.apply(circuit, coordinates).equals(both.apply(lattices, both.inputs())));
  }
}
