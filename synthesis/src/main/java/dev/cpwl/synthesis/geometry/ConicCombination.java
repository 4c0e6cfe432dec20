package dev.cpwl.synthesis.geometry;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Writes a form's weights as a sum of a few rows' weights: {@code scale form = multipliers . rows +
 * constant}.
 */
final class ConicCombination {
  final BigInteger scale;
  final BigInteger[] multipliers;
  final BigInteger constant;

  private ConicCombination(BigInteger scale, BigInteger[] multipliers, BigInteger constant) {
    this.scale = scale;
    this.multipliers = multipliers;
    this.constant = constant;
  }

  /** The combination, if the rows are independent and there is one with no negative multiplier. */
  static Optional<ConicCombination> of(BigInteger[] form, List<BigInteger[]> rows) {
    int n = form.length - 1;
    int k = rows.size();
    BigInteger[][] equations = new BigInteger[n][k + 1];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j <= k; j++) {
        equations[i][j] = j < k ? rows.get(j)[i] : form[i];
      }
    }
    BigInteger scale = Vectors.eliminate(equations, k);
    if (k > n || (k > 0 && equations[k - 1][k - 1].signum() == 0)) {
      return Optional.empty();
    }
    BigInteger constant = form[n].multiply(scale);
    for (int i = 0; i < n; i++) {
      if (i < k ? equations[i][k].signum() < 0 : equations[i][k].signum() != 0) {
        return Optional.empty();
      }
      constant = i < k ? constant.subtract(equations[i][k].multiply(rows.get(i)[n])) : constant;
    }
    BigInteger[] multipliers = new BigInteger[k];
    Arrays.setAll(multipliers, j -> equations[j][k]);
    return Optional.of(new ConicCombination(scale, multipliers, constant));
  }
}
