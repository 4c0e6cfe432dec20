package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.ir.Numbers;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An exact point or direction in homogeneous coordinates: integers, of which the last is positive
 * for a point and 0 for a direction.
 */
public final class Point {
  private static final int MAX_DIGITS = 17;

  final BigInteger[] entries;

  /** The coordinates in doubles, then 1 for a point or 0 for a direction. */
  final double[] image;

  Point(BigInteger[] entries) {
    this(entries, Row.imageOf(entries, scale(entries)));
  }

  private Point(BigInteger[] entries, double[] image) {
    this.entries = entries;
    this.image = image;
  }

  /** The direction of an axis or, for the axis after the last, the origin. */
  static Point unit(int dimension, int axis) {
    double[] image = new double[dimension + 1];
    image[axis] = 1;
    return new Point(Vectors.unit(dimension + 1, axis), image);
  }

  public static Point of(List<BigFraction> coordinates) {
    BigFraction[] values =
        Stream.concat(coordinates.stream(), Stream.of(BigFraction.ONE)).toArray(BigFraction[]::new);
    return new Point(Numbers.numerators(values, Numbers.commonDenominator(values)));
  }

  /** The point that some finite doubles are, exactly. */
  public static Point of(double[] coordinates) {
    int[] exponents =
        Arrays.stream(coordinates).mapToInt(x -> x == 0 ? 0 : Math.getExponent(x) - 52).toArray();
    int least = Arrays.stream(exponents).reduce(0, Math::min);
    BigInteger[] entries = new BigInteger[coordinates.length + 1];
    for (int i = 0; i < coordinates.length; i++) {
      entries[i] =
          BigInteger.valueOf((long) Math.scalb(coordinates[i], -exponents[i]))
              .shiftLeft(exponents[i] - least);
    }
    entries[coordinates.length] = BigInteger.ONE.shiftLeft(-least);
    return new Point(entries);
  }

  private static BigInteger scale(BigInteger[] entries) {
    BigInteger last = entries[entries.length - 1];
    return last.signum() > 0
        ? last
        : Arrays.stream(entries).map(BigInteger::abs).reduce(BigInteger.ONE, BigInteger::max);
  }

  public int dimension() {
    return entries.length - 1;
  }

  public boolean isDirection() {
    return entries[dimension()].signum() == 0;
  }

  /** The exact coordinates; a direction's largest has size 1. */
  public List<BigFraction> coordinates() {
    BigInteger scale = scale(entries);
    return Arrays.stream(entries, 0, dimension())
        .map(entry -> BigFraction.of(entry, scale))
        .toList();
  }

  /** The coordinates within 4 parts in 2^53, or NaN where their size is extreme. */
  public double[] approximate() {
    return Arrays.copyOf(image, dimension());
  }

  /** This point without its last coordinate. */
  public Point dropLast() {
    BigInteger[] shorter = Arrays.copyOf(entries, dimension());
    shorter[dimension() - 1] = entries[dimension()];
    return new Point(shorter);
  }

  /** The sign of a row's value at this point, or of its slope along this direction. */
  public int signOf(Row row) {
    double sum = 0;
    double size = 0;
    for (int i = 0; i < image.length; i++) {
      double term = row.image(i) * image[i];
      sum += term;
      size += Math.abs(term);
    }
    if (size == 0 || Math.abs(sum) > size * Vectors.roundoff(image.length)) {
      return (int) Math.signum(sum);
    }
    return Vectors.dot(row, entries).signum();
  }

  /** A row's exact value at this point, which is no direction. */
  public BigFraction valueOf(Row row) {
    return BigFraction.of(
        Vectors.dot(row, entries), row.denominator().multiply(entries[dimension()]));
  }

  public boolean isIn(HalfSpace halfSpace) {
    return signOf(halfSpace.exact()) < (halfSpace.strict() ? 0 : 1);
  }

  public boolean isIn(List<HalfSpace> halfSpaces) {
    for (HalfSpace halfSpace : halfSpaces) {
      if (!isIn(halfSpace)) {
        return false;
      }
    }
    return true;
  }

  /** This point rounded to ever more digits, up to those of a double, for messages. */
  public Stream<Point> roundings() {
    List<BigFraction> exact = coordinates();
    return IntStream.rangeClosed(1, MAX_DIGITS)
        .mapToObj(
            digits ->
                of(
                    exact.stream()
                        .map(x -> Numbers.round(x, digits, RoundingMode.HALF_EVEN))
                        .toList()));
  }

  /** Where a row is 0 between a point at which it is at most 0 and one at which it is above. */
  public static Point crossing(Row row, Point inside, Point outside) {
    return new Point(
        Vectors.primitive(
            Vectors.combine(
                Vectors.dot(row, outside.entries),
                inside.entries,
                Vectors.dot(row, inside.entries).negate(),
                outside.entries)));
  }

  /** A box that holds this point. */
  public Box box() {
    return boxAround(dimension(), List.of(this));
  }

  /** A box that holds the convex hull of some points and directions. */
  static Box boxAround(int dimension, List<Point> generators) {
    double[] low = new double[dimension];
    double[] high = new double[dimension];
    Arrays.fill(low, Double.POSITIVE_INFINITY);
    Arrays.fill(high, Double.NEGATIVE_INFINITY);
    for (Point generator : generators) {
      for (int i = 0; i < dimension; i++) {
        if (!generator.isDirection()) {
          low[i] = Math.min(low[i], outward(generator.image[i], -1));
          high[i] = Math.max(high[i], outward(generator.image[i], 1));
        } else if (generator.entries[i].signum() < 0) {
          low[i] = Double.NEGATIVE_INFINITY;
        } else if (generator.entries[i].signum() > 0) {
          high[i] = Double.POSITIVE_INFINITY;
        }
      }
    }
    return Box.of(low, high);
  }

  private static double outward(double x, int side) {
    return Double.isNaN(x) ? side * Double.POSITIVE_INFINITY : x + side * Math.abs(x) * 0x1p-49;
  }

  /** The opposite of a direction. */
  Point negate() {
    double[] turned = new double[image.length];
    Arrays.setAll(turned, i -> 0 - image[i]);
    return new Point(Vectors.negate(entries), turned);
  }
}
