package dev.cpwl.exchange.script;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;

/** A weighted sum of a vector's elements plus a constant, in the decimals that will be written. */
public record WeightedSum(SortedMap<Integer, BigDecimal> weights, BigDecimal constant) {
  public WeightedSum {
    weights = new TreeMap<>(weights);
    weights.values().removeIf(weight -> weight.signum() == 0);
  }

  public static WeightedSum of(List<BigDecimal> weights, BigDecimal constant) {
    SortedMap<Integer, BigDecimal> columns = new TreeMap<>();
    weights.forEach(weight -> columns.put(columns.size(), weight));
    return new WeightedSum(columns, constant);
  }

  /** The shortest decimal that reads back as the same finite double, so no number changes. */
  public static BigDecimal decimal(double value) {
    return new BigDecimal(Numbers.format(value));
  }

  public WeightedSum withConstant(BigDecimal value) {
    return new WeightedSum(weights, value);
  }

  public WeightedSum negate() {
    SortedMap<Integer, BigDecimal> negated = new TreeMap<>(weights);
    negated.replaceAll((column, weight) -> weight.negate());
    return new WeightedSum(negated, constant.negate());
  }

  /** The value in doubles, given each element's. */
  public double estimate(IntToDoubleFunction elements) {
    double sum = constant.doubleValue();
    for (Map.Entry<Integer, BigDecimal> term : weights.entrySet()) {
      sum += term.getValue().doubleValue() * elements.applyAsDouble(term.getKey());
    }
    return sum;
  }

  /** The expression, such as {@code 0.5 * x[0] - x[1] + 2}, given each element's. */
  public String text(List<String> elements) {
    StringBuilder text = new StringBuilder();
    weights.forEach(
        (column, weight) -> {
          String size = Numbers.format(weight.abs());
          text.append(sign(weight, text.isEmpty()))
              .append(size.equals("1") ? "" : size + " * ")
              .append(elements.get(column));
        });
    if (text.isEmpty() || constant.signum() != 0) {
      text.append(sign(constant, text.isEmpty())).append(Numbers.format(constant.abs()));
    }
    return text.toString();
  }

  /** The condition that this is at most 0, with the constant on the right. */
  public String atMostZero(List<String> elements) {
    return withConstant(BigDecimal.ZERO).text(elements)
        + " <= "
        + Numbers.format(constant.negate());
  }

  private static String sign(BigDecimal value, boolean first) {
    if (first) {
      return value.signum() < 0 ? "-" : "";
    }
    return value.signum() < 0 ? " - " : " + ";
  }
}
