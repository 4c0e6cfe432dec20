package dev.cpwl.synthesis.domain;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.synthesis.geometry.Doubles;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Distances with each axis measured in its crack width, so that a crack is at most 1 wide. */
public final class Metric {
  private final List<BigFraction> widths;
  private final double[] rounded;

  public Metric(List<BigFraction> widths) {
    this.widths = widths;
    this.rounded = widths.stream().mapToDouble(BigFraction::doubleValue).toArray();
  }

  public List<BigFraction> widths() {
    return widths;
  }

  public double width(int axis) {
    return rounded[axis];
  }

  /** A box that holds all that is within 1 of another. */
  public Box around(Box box) {
    return box.grow(rounded);
  }

  /** Whether a point seems to be within 1 of each facet of a polyhedron. */
  public boolean mayReach(Point point, Polyhedron shape) {
    double[] x = point.approximate();
    return shape.halfSpaces().stream()
        .map(HalfSpace::row)
        .noneMatch(
            row -> {
              double[] weights = row.approximate();

              return row.estimateAt(x)
                  > 2 * estimateNorm(weights) + 0x1p-44 * Doubles.sizeAt(weights, x);
            });
  }

  /** The metric in which a distance of 1 is a share of one here. */
  Metric times(BigFraction share) {
    return new Metric(widths.stream().map(share::multiply).toList());
  }

  /** The length of a move, in doubles. */
  double estimateLength(double[] move) {
    double sum = 0;
    for (int i = 0; i < rounded.length; i++) {
      sum += move[i] == 0 ? 0 : (move[i] / rounded[i]) * (move[i] / rounded[i]);
    }
    return Math.sqrt(sum);
  }

  /** The square of a step's length. It must be 0 along each axis that has no width. */
  public BigFraction square(List<BigFraction> step) {
    return IntStream.range(0, step.size())
        .filter(i -> step.get(i).signum() != 0)
        .mapToObj(i -> step.get(i).divide(widths.get(i)).pow(2))
        .reduce(BigFraction.ZERO, BigFraction::add);
  }

  /** The inner product of two forms' weights. */
  public BigFraction dot(Affine a, Affine b) {
    BigFraction sum = BigFraction.ZERO;
    for (int term = 0; term < a.size(); term++) {
      int axis = a.variable(term);
      sum = sum.add(a.weight(term).multiply(b.weightOf(axis)).multiply(widths.get(axis).pow(2)));
    }
    return sum;
  }

  /** How much a form changes over a distance of 1, rounded down. */
  public BigFraction norm(Affine form) {
    return rootBelow(dot(form, form));
  }

  /** The same in doubles, for a form's weights. */
  public double estimateNorm(double[] weights) {
    return Math.sqrt(cosine(weights, weights));
  }

  /**
   * A half-space in doubles, scaled so that its value is a distance; not finite if no crack can
   * cross it.
   */
  public double[] estimateUnit(Row halfSpace) {
    double[] unit = halfSpace.approximate();
    double norm = estimateNorm(unit);
    Arrays.setAll(unit, i -> unit[i] / norm);
    return unit;
  }

  /** The cosine between two such half-spaces. */
  public double cosine(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < rounded.length; i++) {
      sum += a[i] * rounded[i] * b[i] * rounded[i];
    }
    return sum;
  }

  /** A square root: exact if there is a rational one, and otherwise below it by a part in 2^40. */
  public static BigFraction rootBelow(BigFraction square) {
    BigInteger denominator = square.getDenominator().abs();
    BigInteger product = square.getNumerator().abs().multiply(denominator);
    BigInteger root = product.sqrt();
    if (root.pow(2).equals(product)) {
      return BigFraction.of(root, denominator);
    }
    int bits = Math.max(0, 42 + (denominator.bitLength() - square.getNumerator().bitLength()) / 2);
    return BigFraction.of(
        product.shiftLeft(2 * bits).sqrt().divide(denominator), BigInteger.ONE.shiftLeft(bits));
  }
}
