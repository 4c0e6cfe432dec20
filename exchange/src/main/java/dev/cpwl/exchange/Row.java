package dev.cpwl.exchange;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A weighted sum of a vector's elements plus a constant, in the decimals that will be written. */
record Row(SortedMap<Integer, BigDecimal> weights, BigDecimal constant) {
  Row {
    weights = new TreeMap<>(weights);
    weights.values().removeIf(weight -> weight.signum() == 0);
  }

  static Row of(List<BigDecimal> weights, BigDecimal constant) {
    SortedMap<Integer, BigDecimal> columns = new TreeMap<>();
    weights.forEach(weight -> columns.put(columns.size(), weight));
    return new Row(columns, constant);
  }

  /** The size of the largest coefficient. */
  BigDecimal largest() {
    return weights.values().stream().map(BigDecimal::abs).reduce(constant.abs(), BigDecimal::max);
  }

  /** The expression, such as {@code 0.5 * x[0] - x[1] + 2}, given each element's. */
  String text(List<String> elements) {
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

  private static String sign(BigDecimal value, boolean first) {
    if (first) {
      return value.signum() < 0 ? "-" : "";
    }
    return value.signum() < 0 ? " - " : " + ";
  }
}
