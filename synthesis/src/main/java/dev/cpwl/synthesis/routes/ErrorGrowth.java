package dev.cpwl.synthesis.routes;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.pieces.Piece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Estimates whether a circuit rounds about as well as each piece's own affine map, by a running
 * error analysis. For example, {@code a - relu(a - b)} equals {@code min(a, b)}, but where the
 * result is b it adds up terms of the size of a.
 *
 * <p>On a piece, each gate passes on one operand. Following those operands with every coefficient
 * taken as positive gives the total size of the terms, which is compared with the size of the map.
 */
public final class ErrorGrowth {
  /** Up to this many pieces, a max of mins is about as quick as any sum. */
  private static final int FEW_PIECES = 16;

  /**
   * The largest factor by which the circuit's terms may exceed those of the piece's affine map, if
   * there are few pieces.
   */
  private static final double MAX_GROWTH = 16;

  /**
   * With many pieces the factor is this times their number, since one of many affine maps has small
   * coefficients by chance.
   */
  private static final double MAX_GROWTH_PER_PIECE = 512;

  /**
   * What a signal is on one piece.
   *
   * @param value at a point within the piece
   * @param sizes the sum of the sizes of the terms in each input, and last of the constants
   * @param bare whether it is a constant or an input that no arithmetic has touched
   */
  private record Terms(BigFraction value, List<Double> sizes, boolean bare) {
    boolean isZero() {
      return sizes.stream().allMatch(size -> size == 0);
    }
  }

  private final int inputs;
  private final List<Terms> signals = new ArrayList<>();

  private ErrorGrowth(Circuit circuit, List<BigFraction> point) {
    inputs = circuit.inputs();
    for (BigFraction x : point) {
      List<Double> unit =
          IntStream.rangeClosed(0, inputs).mapToObj(i -> i == signals.size() ? 1.0 : 0).toList();
      signals.add(new Terms(x, unit, true));
    }
    circuit.gates().forEach(gate -> signals.add(pass(gate)));
  }

  /** Whether a circuit does no arithmetic on what a gate gives. */
  static boolean onlySelects(Circuit circuit) {
    return Stream.concat(
            circuit.gates().stream().flatMap(gate -> gate.operands().stream()),
            circuit.outputs().stream())
        .allMatch(form -> form.isVariable() || form.readsBelow(circuit.inputs()));
  }

  /**
   * Whether the growth is small on every piece. The circuit is a whole function's, and has no grid.
   */
  public static boolean isSmall(Circuit circuit, Partition partition, Budget budget) {
    if (onlySelects(circuit)) {
      return true;
    }
    int pieces = partition.pieces().size();
    double times = pieces <= FEW_PIECES ? MAX_GROWTH : MAX_GROWTH_PER_PIECE * pieces;
    for (Piece piece : partition.pieces()) {
      budget.check();
      ErrorGrowth within =
          new ErrorGrowth(
              circuit, partition.problem().inputsAt(piece.shape().inner()).orElseThrow());
      Optional<Box> box =
          Optional.of(piece.shape().box()).filter(own -> own.dimension() == circuit.inputs());
      for (int output = 0; output < partition.outputs(); output++) {
        Affine map = partition.problem().lift(piece.affineMap(output));
        if (!within.fits(within.sum(circuit.outputs().get(output)), map, box, times)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean fits(Terms terms, Affine map, Optional<Box> box, double times) {
    if (map.isConstant() || map.isVariable()) {
      return terms.bare;
    }
    double excess = terms.sizes.get(inputs) - times * size(map.constant());
    for (int input = 0; input < inputs; input++) {
      int i = input;
      double rate = terms.sizes.get(i) - times * size(map.weightOf(i));
      excess +=
          rate
              * (rate > 0
                  ? box.map(own -> own.reach(i)).orElse(Double.POSITIVE_INFINITY)
                  : box.map(own -> Math.max(0, Math.max(own.low(i), -own.high(i)))).orElse(0.0));
    }
    return excess <= 0;
  }

  private Terms pass(Gate gate) {
    if (gate instanceof Curve curve) {
      int segment = curve.line().segmentAt(sum(curve.argument()).value);
      return sum(curve.line().affineMap(segment, curve.argument()));
    }
    Comparator<Terms> rising = Comparator.comparing(Terms::value);
    return gate.operands().stream()
        .map(this::sum)
        .max(((Extremum) gate).kind() == Extremum.Kind.MAX ? rising : rising.reversed())
        .orElseThrow();
  }

  private Terms sum(Affine form) {
    double[] sizes = new double[inputs + 1];
    sizes[inputs] = size(form.constant());
    boolean bare = true;
    boolean begun = form.constant().signum() != 0;
    for (int term = 0; term < form.size(); term++) {
      Terms read = signals.get(form.variable(term));
      if (!read.isZero()) {
        double weight = size(form.weight(term));
        Arrays.setAll(sizes, i -> sizes[i] + weight * read.sizes.get(i));
        bare &= !begun && read.bare && weight == 1;
        begun = true;
      }
    }
    return new Terms(
        form.evaluate(signal -> signals.get(signal).value),
        Arrays.stream(sizes).boxed().toList(),
        bare);
  }

  private static double size(BigFraction number) {
    return Math.abs(number.doubleValue());
  }
}
