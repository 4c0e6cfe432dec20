package dev.cpwl.benchmarks.embedding;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A tariff of ten brackets, written as each engine's users would write it.
 *
 * @param starts where each bracket starts, the first at 0
 * @param rates the price of a unit in each bracket, in thousandths
 */
record Tariff(List<Integer> starts, List<Integer> rates) {
  private static final int BRACKETS = 10;

  /** Another for each seed, so that no engine gains from a cache. */
  static Tariff random(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Integer> starts = new ArrayList<>();
    List<Integer> rates = new ArrayList<>();
    for (int bracket = 0; bracket < BRACKETS; bracket++) {
      starts.add(bracket == 0 ? 0 : starts.get(bracket - 1) + 10 * random.nextInt(5, 50));
      rates.add(random.nextInt(80, 450));
    }
    return new Tariff(starts, rates);
  }

  /** The right value, for a use of at least 0. */
  double at(double use) {
    int bracket = BRACKETS - 1;
    while (use < starts.get(bracket)) {
      bracket--;
    }
    return (base(bracket) + rates.get(bracket) * (use - starts.get(bracket))) / 1000;
  }

  String cpwl() {
    StringBuilder text = new StringBuilder("function tariff(x) = piecewise {\n");
    for (int bracket = 0; bracket < BRACKETS - 1; bracket++) {
      text.append("  x <= ")
          .append(starts.get(bracket + 1))
          .append(" -> ")
          .append(affineMap(bracket))
          .append(";\n");
    }
    return text.append("  otherwise -> ")
        .append(affineMap(BRACKETS - 1))
        .append(";\n};")
        .toString();
  }

  /** A Java expression. */
  String conditional() {
    StringBuilder text = new StringBuilder();
    for (int bracket = 0; bracket < BRACKETS - 1; bracket++) {
      text.append("x <= ")
          .append(starts.get(bracket + 1))
          .append(" ? ")
          .append(affineMap(bracket))
          .append(" : ");
    }
    return text.append(affineMap(BRACKETS - 1)).toString();
  }

  /** An expression with no condition: each change of rate applies to the use above its start. */
  String hinges() {
    StringBuilder text = new StringBuilder(thousandths(rates.get(0))).append(" * x");
    for (int bracket = 1; bracket < BRACKETS; bracket++) {
      text.append(" + (")
          .append(thousandths(rates.get(bracket) - rates.get(bracket - 1)))
          .append(") * relu(x - ")
          .append(starts.get(bracket))
          .append(')');
    }
    return text.toString();
  }

  private String affineMap(int bracket) {
    return thousandths(base(bracket))
        + " + "
        + thousandths(rates.get(bracket))
        + " * (x - "
        + starts.get(bracket)
        + ")";
  }

  private long base(int bracket) {
    long total = 0;
    for (int below = 0; below < bracket; below++) {
      total += (long) rates.get(below) * (starts.get(below + 1) - starts.get(below));
    }
    return total;
  }

  private static String thousandths(long count) {
    return BigDecimal.valueOf(count, 3).toPlainString();
  }
}
