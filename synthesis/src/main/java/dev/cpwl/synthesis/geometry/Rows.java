package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** What the search computes from a {@link Row}, beyond the little that the checker needs. */
public final class Rows {
  private Rows() {}

  /** The row with one more variable, of the given weight. */
  public static Row extend(Row row, BigFraction weight) {
    int n = row.dimension();
    BigInteger factor = weight.getDenominator().abs();
    BigInteger[] longer = new BigInteger[n + 2];
    Arrays.setAll(longer, i -> row.entry(Math.min(i, n)).multiply(factor));
    longer[n] =
        weight
            .getNumerator()
            .multiply(row.denominator())
            .multiply(BigInteger.valueOf(weight.getDenominator().signum()));
    return Row.of(longer, row.denominator().multiply(factor));
  }

  /** Independent linear forms in reduced row echelon form. It overwrites their weights. */
  public static List<Affine> echelon(BigInteger[][] weights, int variables) {
    BigInteger scale = Vectors.eliminate(weights, variables);
    return Arrays.stream(weights)
        .map(
            row ->
                Affine.of(
                    Arrays.stream(row).map(x -> BigFraction.of(x, scale)).toList(),
                    BigFraction.ZERO))
        .toList();
  }

  /** The Euclidean norm of the weights in doubles, with no guarantee. */
  public static double estimateNorm(Row row) {
    double sum = 0;
    for (int i = 0; i < row.dimension(); i++) {
      sum += row.image(i) * row.image(i);
    }
    return Math.sqrt(sum);
  }

  /** The row in doubles, scaled so that its value is the signed distance from its hyperplane. */
  public static double[] estimateUnit(Row row) {
    double norm = estimateNorm(row);
    double[] unit = new double[row.dimension() + 1];
    Arrays.setAll(unit, i -> row.image(i) / norm);
    return unit;
  }

  /** A power of two near the size of the largest weight. */
  public static BigFraction scale(Row row) {
    int bits =
        IntStream.range(0, row.dimension()).map(i -> row.entry(i).bitLength()).max().orElse(0);
    return BigFraction.of(2).pow(bits - row.denominator().bitLength());
  }

  /** A value that is equal for two rows just when one is a positive multiple of the other. */
  public static List<BigInteger> direction(Row row) {
    return List.of(Vectors.primitive(row.entries()));
  }

  /** Whether two rows are not constant, and one is the negative of the other. */
  static boolean isNegativeOf(Row a, Row b) {
    for (int i = 0; i <= a.dimension(); i++) {
      if (a.image(i) != -b.image(i)) {
        return false;
      }
    }
    return isOpposite(a, b) && !a.isConstant();
  }

  /** Whether two rows' {@link #estimateUnit unit forms} cancel, but for a share of each number. */
  public static boolean isNearlyOpposite(Row a, Row b, double share) {
    double one = 1 / estimateNorm(a);
    double other = 1 / estimateNorm(b);
    for (int i = 0; i <= a.dimension(); i++) {
      double own = one * a.image(i);
      if (!(Math.abs(own + other * b.image(i)) <= share * (1 + Math.abs(own)))) {
        return false;
      }
    }
    return true;
  }

  /** Whether one row is a negative multiple of the other. */
  public static boolean isOpposite(Row a, Row b) {
    int lead =
        IntStream.rangeClosed(0, a.dimension())
            .filter(i -> a.entry(i).signum() != 0)
            .findFirst()
            .orElse(0);
    return a.entry(lead).signum() == -b.entry(lead).signum()
        && IntStream.rangeClosed(0, a.dimension())
            .allMatch(
                i -> a.entry(i).multiply(b.entry(lead)).equals(b.entry(i).multiply(a.entry(lead))));
  }
}
