package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Distances with each axis measured in its crack width, so that a crack is at most 1 wide. */
final class Metric {
  private final List<BigFraction> widths;
  private final double[] rounded;

  Metric(List<BigFraction> widths) {
    this.widths = widths;
    this.rounded = widths.stream().mapToDouble(BigFraction::doubleValue).toArray();
  }

  List<BigFraction> widths() {
    return widths;
  }

  double width(int axis) {
    return rounded[axis];
  }

  /** A box that holds all that is within 1 of another. */
  Box around(Box box) {
    return box.grow(rounded);
  }

  /** Whether a point seems to be within 1 of each wall of a polyhedron. */
  boolean mayReach(Point point, Polyhedron shape) {
    double[] x = point.approximate();
    return shape.halfspaces().stream()
        .map(HalfSpace::row)
        .noneMatch(
            wall -> {
              double[] weights = wall.approximate();
              double size = Math.abs(weights[x.length]);
              for (int i = 0; i < x.length; i++) {
                size += Math.abs(weights[i] * x[i]);
              }
              return wall.estimateAt(x) > 2 * estimateNorm(weights) + 0x1p-44 * size;
            });
  }

  /** A point's squared distance from a polyhedron, as if all walls were at right angles. */
  double estimateBeyond(Point point, Polyhedron shape) {
    double[] x = point.approximate();
    return shape.halfspaces().stream()
        .map(HalfSpace::row)
        .mapToDouble(wall -> wall.estimateAt(x) / estimateNorm(wall.approximate()))
        .filter(beyond -> beyond > 0 && Double.isFinite(beyond))
        .map(beyond -> beyond * beyond)
        .sum();
  }

  /** The square of a step's length. It must be 0 along each axis that has no width. */
  BigFraction square(List<BigFraction> step) {
    return IntStream.range(0, step.size())
        .filter(i -> step.get(i).signum() != 0)
        .mapToObj(i -> step.get(i).divide(widths.get(i)).pow(2))
        .reduce(BigFraction.ZERO, BigFraction::add);
  }

  /** The inner product of two forms' weights. */
  BigFraction dot(Affine a, Affine b) {
    BigFraction sum = BigFraction.ZERO;
    for (int term = 0; term < a.size(); term++) {
      int axis = a.variable(term);
      sum = sum.add(a.weight(term).multiply(b.weightOf(axis)).multiply(widths.get(axis).pow(2)));
    }
    return sum;
  }

  /** How much a form changes over a distance of 1, rounded down. */
  BigFraction norm(Affine form) {
    return rootBelow(dot(form, form));
  }

  /** The same in doubles, for a form's weights. */
  double estimateNorm(double[] weights) {
    double sum = 0;
    for (int i = 0; i < rounded.length; i++) {
      sum += weights[i] * rounded[i] * weights[i] * rounded[i];
    }
    return Math.sqrt(sum);
  }

  /**
   * A wall in doubles, scaled so that its value is a distance; not finite if no crack can cross it.
   */
  double[] estimateUnit(Row wall) {
    double[] unit = wall.approximate();
    double norm = estimateNorm(unit);
    Arrays.setAll(unit, i -> unit[i] / norm);
    return unit;
  }

  /** The cosine between two such walls. */
  double cosine(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < rounded.length; i++) {
      sum += a[i] * rounded[i] * b[i] * rounded[i];
    }
    return sum;
  }

  /** A square root: exact if there is a rational one, and otherwise below it by a part in 2^40. */
  static BigFraction rootBelow(BigFraction square) {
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
