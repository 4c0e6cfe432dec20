package dev.cpwl.synthesis.meshes;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A circuit for a table's interpolation, with at most one ReLU for each grid point.
 *
 * <p>Let u hold the inputs' indices. The hinges relu(1 + min(u - p)), one for each grid point p,
 * are a basis of the functions that are linear on every simplex. The points of one diagonal share
 * their min, and no gate depends on the values, so tables over the same axes share them all.
 */
public final class Diagonals {
  /**
   * Values are made whole, which makes their differences far quicker, if a short factor does it.
   */
  private static final int SCALE_BITS = 128;

  private final GridTable table;
  private final int axes;

  private final BigInteger scale;

  /** The weight of each point's hinge, times the scale. The first value is the constant instead. */
  private final BigFraction[] weights;

  /** A diagonal across the axes from some one on, by its lowest point. */
  private record Diagonal(int firstAxis, List<Integer> start) {}

  Diagonals(GridTable table) {
    this.table = table;
    this.axes = table.axes().size();
    this.scale = commonDenominator(table.values()).orElse(BigInteger.ONE);
    this.weights = table.values().stream().map(this::scaled).toArray(BigFraction[]::new);
    for (int axis = 0; axis < axes; axis++) {
      difference(axis, axis + 1);
    }
    weights[0] = BigFraction.ZERO;
    difference(0, axes);
  }

  /** The circuit for each of a circuit's grid gates in turn. */
  public static List<Circuit> ofAll(Circuit circuit) {
    return circuit.gates().stream()
        .filter(Grid.class::isInstance)
        .map(gate -> of(((Grid) gate).table()))
        .toList();
  }

  /** The circuit, which has an input for each axis and one output. */
  public static Circuit of(GridTable table) {
    Diagonals diagonals = new Diagonals(table);
    return diagonals.circuit(diagonals.hinges(Integer.MAX_VALUE));
  }

  /** The points whose hinge has a weight, but no more than some number from each diagonal. */
  BitSet hinges(int most) {
    int step = step(0, axes);
    int[] counts = new int[weights.length];
    BitSet points = new BitSet();
    for (int point = 0; point < weights.length; point++) {
      int before = table.hasPrevious(point, 0, axes) ? counts[point - step] : 0;
      points.set(point, before < most && weights[point].signum() != 0);
      counts[point] = points.get(point) ? before + 1 : before;
    }
    return points;
  }

  /** The constant plus the hinges of some points. */
  Circuit circuit(BitSet points) {
    Gates gates = new Gates();
    Affine.Sum output = Affine.sum().add(table.values().get(0));
    points.stream().forEach(point -> output.add(weights[point].divide(scale), gates.hinge(point)));
    return new Circuit(axes, gates.all, List.of(output.build()));
  }

  private static Optional<BigInteger> commonDenominator(List<BigFraction> values) {
    BigInteger common = BigInteger.ONE;
    for (BigFraction value : values) {
      common = Numbers.lcm(common, value.getDenominator().abs());
      if (common.bitLength() > SCALE_BITS) {
        return Optional.empty();
      }
    }
    return Optional.of(common);
  }

  private BigFraction scaled(BigFraction value) {
    return scale.equals(BigInteger.ONE)
        ? value
        : BigFraction.of(scale.divide(value.getDenominator()).multiply(value.getNumerator()));
  }

  /** Takes differences in the direction that is one step along each of a range of axes. */
  private void difference(int from, int to) {
    int step = step(from, to);
    for (int point = weights.length - 1; point >= step; point--) {
      Budget.UNLIMITED.check();
      if (table.hasPrevious(point, from, to)) {
        weights[point] = Numbers.subtract(weights[point], weights[point - step]);
      }
    }
  }

  private int step(int from, int to) {
    return IntStream.range(from, to).map(table::stride).sum();
  }

  /** The gates of one circuit. */
  private final class Gates {
    private final List<Gate> all = new ArrayList<>();
    private final Map<Diagonal, Affine> mins = new HashMap<>();

    Affine hinge(int point) {
      Budget.UNLIMITED.check();
      return add(Extremum.relu(least(point, 0, axes).plus(BigFraction.ONE)));
    }

    /** The min of u - p over a range of axes, in a balanced tree whose every node is shared. */
    private Affine least(int point, int from, int to) {
      int along = IntStream.range(from, to).map(a -> table.index(point, a)).min().orElseThrow();
      Diagonal diagonal =
          new Diagonal(
              from,
              IntStream.range(from, to).mapToObj(a -> table.index(point, a) - along).toList());
      Affine min = mins.get(diagonal);
      if (min == null) {
        min = add(to - from == 1 ? index(from) : halves(point - along * step(from, to), from, to));
        mins.put(diagonal, min);
      }
      return min.plus(BigFraction.of(-along));
    }

    private Gate index(int axis) {
      return new Curve(Affine.ofVariable(axis), table.ruler(axis));
    }

    private Gate halves(int point, int from, int to) {
      int middle = (from + to + 1) / 2;
      return new Extremum(
          Extremum.Kind.MIN, List.of(least(point, from, middle), least(point, middle, to)));
    }

    private Affine add(Gate gate) {
      all.add(gate);
      return Affine.ofVariable(axes + all.size() - 1);
    }
  }
}
