package dev.cpwl.check.polyhedra;

import static dev.cpwl.check.Rejection.index;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * An exact affine form held densely, as integers over one denominator, beside its <em>image</em>:
 * the same numbers in doubles, each within 4 parts in 2^53. Index {@code dimension()} is the
 * constant.
 */
public final class Row {
  /** Images stay within 2^±500, so that no product of two overflows or underflows. */
  static final int MAX_EXPONENT = 500;

  private static final int KEPT_BITS = 128;

  final BigInteger[] entries;
  final BigInteger denominator;
  final double[] image;

  /** What it was made from, which spares reducing each fraction on the way back. */
  private final @Nullable Affine source;

  private Row(BigInteger[] entries, BigInteger denominator) {
    this(entries, denominator, null);
  }

  private Row(BigInteger[] entries, BigInteger denominator, @Nullable Affine source) {
    this.source = source;
    this.entries = entries;
    this.denominator = denominator;
    this.image = imageOf(entries, denominator);
  }

  /** A form whose variables are all below the dimension. */
  public static Row of(Affine form, int dimension) {
    require(dimension >= 0, "a dimension is negative");
    BigFraction[] values = new BigFraction[dimension + 1];
    Arrays.fill(values, BigFraction.ZERO);
    for (int term = 0; term < form.size(); term++) {
      values[index(form.variable(term), dimension, "variable")] = form.weight(term);
    }
    values[dimension] = form.constant();
    BigInteger common = Numbers.commonDenominator(values);
    return new Row(Numbers.numerators(values, common), common, form);
  }

  /** The weights and then the constant, over a positive denominator. */
  public static Row of(BigInteger[] entries, BigInteger denominator) {
    require(
        entries.length > 0 && denominator.signum() > 0,
        "a row has no constant or no positive denominator");
    return new Row(entries.clone(), denominator);
  }

  /**
   * Each entry over the denominator, within 4 parts in 2^53. An entry of extreme size becomes NaN,
   * which fails every comparison and so sends the question to exact arithmetic.
   */
  public static double[] imageOf(BigInteger[] entries, BigInteger denominator) {
    // Every exact row and point is made through here, so all of the geometry heeds the budget.
    Budget.UNLIMITED.check();
    int lowerShift = Math.max(0, denominator.bitLength() - KEPT_BITS);
    double lower = denominator.shiftRight(lowerShift).doubleValue();
    double[] image = new double[entries.length];
    for (int i = 0; i < entries.length; i++) {
      if (entries[i].signum() == 0) {
        continue;
      }
      int shift = Math.max(0, entries[i].bitLength() - KEPT_BITS);
      image[i] = Math.scalb(entries[i].shiftRight(shift).doubleValue() / lower, shift - lowerShift);
      if (Math.abs(Math.getExponent(image[i])) > MAX_EXPONENT) {
        image[i] = Double.NaN;
      }
    }
    return image;
  }

  public static Row zero(int dimension) {
    return unit(-1, dimension);
  }

  /** The row that is one coordinate. */
  public static Row axis(int axis, int dimension) {
    return unit(index(axis, dimension, "axis"), dimension);
  }

  private static Row unit(int axis, int dimension) {
    require(dimension >= 0, "a dimension is negative");
    BigInteger[] entries = new BigInteger[dimension + 1];
    Arrays.setAll(entries, i -> i == axis ? BigInteger.ONE : BigInteger.ZERO);
    return new Row(entries, BigInteger.ONE);
  }

  /** The numerator of one weight, or at index {@code dimension()} of the constant. */
  public BigInteger entry(int index) {
    return entries[index];
  }

  public int dimension() {
    return entries.length - 1;
  }

  public BigInteger[] entries() {
    return entries.clone();
  }

  public BigInteger denominator() {
    return denominator;
  }

  /** One number of the image. */
  public double image(int index) {
    return image[index];
  }

  /** The whole image. */
  public double[] approximate() {
    return image.clone();
  }

  /** Whether it has the same entries and denominator as another. */
  public boolean repeats(Row other) {
    return this == other
        || (Double.compare(image[0], other.image[0]) == 0
            && Arrays.equals(image, other.image)
            && Arrays.equals(entries, other.entries)
            && denominator.equals(other.denominator));
  }

  public boolean isConstant() {
    return Arrays.stream(entries, 0, dimension()).allMatch(entry -> entry.signum() == 0);
  }

  /** The value in doubles, with no guarantee. */
  public double estimateAt(double[] x) {
    double sum = image[dimension()];
    for (int i = 0; i < dimension(); i++) {
      sum += image[i] * x[i];
    }
    return sum;
  }

  public Row negate() {
    BigInteger[] negated = new BigInteger[entries.length];
    Arrays.setAll(negated, i -> entries[i].negate());
    return new Row(negated, denominator);
  }

  public Row minus(Row other) {
    require(other.dimension() == dimension(), "two rows have different dimensions");
    BigInteger[] difference = new BigInteger[entries.length];
    Arrays.setAll(
        difference,
        i ->
            entries[i]
                .multiply(other.denominator)
                .subtract(other.entries[i].multiply(denominator)));
    return new Row(difference, denominator.multiply(other.denominator));
  }

  /** A weighted sum of some rows plus a constant, with no fraction reduced on the way. */
  public static Row sum(List<Row> rows, IntFunction<BigFraction> weights, BigFraction constant) {
    BigFraction[] shares = new BigFraction[rows.size() + 1];
    Arrays.setAll(
        shares, j -> j < rows.size() ? weights.apply(j).divide(rows.get(j).denominator) : constant);
    BigInteger common = Numbers.commonDenominator(shares);
    BigInteger[] factors = Numbers.numerators(shares, common);
    BigInteger[] sum = zero(rows.get(0).dimension()).entries;
    sum[sum.length - 1] = factors[rows.size()];
    for (int j = 0; j < rows.size(); j++) {
      BigInteger factor = factors[j];
      BigInteger[] entries = rows.get(j).entries;
      Arrays.setAll(sum, i -> sum[i].add(factor.multiply(entries[i])));
    }
    return new Row(sum, common);
  }

  public Row plus(BigFraction value) {
    return value.signum() == 0 ? this : minus(of(Affine.of(value.negate()), dimension()));
  }

  public Affine toAffine() {
    if (source != null) {
      return source;
    }
    List<BigFraction> values =
        Arrays.stream(entries).map(entry -> BigFraction.of(entry, denominator)).toList();
    return Affine.of(values.subList(0, dimension()), values.get(dimension()));
  }

  @Override
  public String toString() {
    return toAffine().toString();
  }
}
