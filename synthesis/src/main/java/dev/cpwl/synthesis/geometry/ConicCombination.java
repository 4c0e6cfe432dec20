package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.Budget;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Writes a form's weights as a sum of a few rows' weights, by fraction-free elimination (Bareiss,
 * 1968): {@code scale form = multipliers . rows + constant}.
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

  /** The sum with a positive scale, if the rows are independent and no multiplier is negative. */
  static Optional<ConicCombination> of(BigInteger[] form, List<BigInteger[]> rows) {
    int n = form.length - 1;
    int k = rows.size();
    BigInteger[][] equations = new BigInteger[n][k + 1];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j <= k; j++) {
        equations[i][j] = j < k ? rows.get(j)[i] : form[i];
      }
    }
    BigInteger scale = BigInteger.ONE;
    for (int j = 0; j < k; j++) {
      int found = j;
      while (found < n && equations[found][j].signum() == 0) {
        found++;
      }
      if (found >= n) {
        return Optional.empty();
      }
      BigInteger[] pivot =
          equations[found][j].signum() < 0 ? Vectors.negate(equations[found]) : equations[found];
      equations[found] = equations[j];
      equations[j] = pivot;
      for (int i = 0; i < n; i++) {
        Budget.UNLIMITED.check();
        for (int later = j + 1; later <= k && i != j; later++) {
          BigInteger cross =
              equations[i][later]
                  .multiply(pivot[j])
                  .subtract(equations[i][j].multiply(pivot[later]));
          equations[i][later] = j == 0 ? cross : cross.divide(scale);
        }
      }
      scale = pivot[j];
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
