package dev.cpwl.benchmarks.evaluators;

import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.objecthunter.exp4j.Expression;
import net.objecthunter.exp4j.ExpressionBuilder;
import net.objecthunter.exp4j.function.Function;

/** The small functions as one would write them in Java, and as expressions for exp4j. */
final class ByHand {
  static final Map<String, Contender> JAVA =
      Map.of(
          "income_tax", x -> incomeTax(x[0]),
          "median", x -> Math.max(Math.min(x[0], x[1]), Math.min(Math.max(x[0], x[1]), x[2])),
          "iron_condor", x -> ironCondor(x[0]),
          "max16", ByHand::max16);

  static final Map<String, Supplier<Contender>> EXP4J =
      Map.of(
          "iron_condor",
          () -> exp4j("max(90-a,0) - max(95-a,0) - max(a-105,0) + max(a-110,0) + 1.85", "a"),
          "max16",
          () -> exp4j(max16Expression(), "a", "b", "c", "d"));

  private static final double[][] WEIGHTS = {
    {-0.25, -0.381, -0.874, -1.193},
    {0.06, 0.264, -0.277, 0.562},
    {0.312, 1.012, 0.043, 0.153},
    {1.121, -0.432, 0.462, 0.995},
    {0.903, 0.832, 0.625, -0.282},
    {0.984, -0.503, -0.42, -0.212},
    {0.542, 1.61, 1.321, 1.274},
    {0.692, 0.156, -0.867, -0.583},
    {0.14, 1.707, 0.579, 0.373},
    {0.582, -1.34, -0.66, 0.516},
    {1.024, -0.593, 0.559, -1.882},
    {0.504, 1.428, -0.2, -0.615},
    {2.675, 0.05, 1.384, -0.649},
    {-1.188, -1.529, 0.996, -1.658},
    {-1.996, -0.613, -0.388, -0.275},
    {-1.24, -0.807, 0.057, -1.933}
  };

  private static final double[] OFFSETS = {
    0.098, 0.606, 1.373, 0.456, 1.157, 0.301, 1.495, 0.128, 2.087, 0.6, -0.557, 0.185, -1.742,
    1.211, -0.273, 1.233
  };

  private ByHand() {}

  private static double incomeTax(double income) {
    if (income <= 11_600) {
      return 0.10 * income;
    } else if (income <= 47_150) {
      return 1_160 + 0.12 * (income - 11_600);
    } else if (income <= 100_525) {
      return 5_426 + 0.22 * (income - 47_150);
    } else if (income <= 191_950) {
      return 17_168.50 + 0.24 * (income - 100_525);
    } else if (income <= 243_725) {
      return 39_110.50 + 0.32 * (income - 191_950);
    } else if (income <= 609_350) {
      return 55_678.50 + 0.35 * (income - 243_725);
    }
    return 183_647.25 + 0.37 * (income - 609_350);
  }

  private static double ironCondor(double spot) {
    return Math.max(90 - spot, 0)
        - Math.max(95 - spot, 0)
        - Math.max(spot - 105, 0)
        + Math.max(spot - 110, 0)
        + 1.85;
  }

  private static double max16(double[] x) {
    double best = Double.NEGATIVE_INFINITY;
    for (int row = 0; row < WEIGHTS.length; row++) {
      double value = OFFSETS[row];
      for (int i = 0; i < x.length; i++) {
        value += WEIGHTS[row][i] * x[i];
      }
      best = Math.max(best, value);
    }
    return best;
  }

  private static String max16Expression() {
    return IntStream.range(0, WEIGHTS.length)
        .mapToObj(
            row ->
                IntStream.range(0, 4)
                        .mapToObj(i -> WEIGHTS[row][i] + "*" + "abcd".charAt(i) + "+")
                        .collect(Collectors.joining())
                    + OFFSETS[row])
        .reduce((a, b) -> "max(" + a + "," + b + ")")
        .orElseThrow()
        .replace("+-", "-");
  }

  private static Contender exp4j(String text, String... variables) {
    Function max =
        new Function("max", 2) {
          @Override
          public double apply(double... operands) {
            return Math.max(operands[0], operands[1]);
          }
        };
    Expression expression = new ExpressionBuilder(text).function(max).variables(variables).build();
    return x -> {
      for (int i = 0; i < variables.length; i++) {
        expression.setVariable(variables[i], x[i]);
      }
      return expression.evaluate();
    };
  }
}
