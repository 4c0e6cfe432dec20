package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Decimals;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The values of written numbers. Reducing one to lowest terms is the slowest step of reading an
 * exported partition, whose neighbouring regions repeat many, so recent ones are kept.
 */
final class WrittenNumbers {
  private static final int KEPT = 1 << 16;

  private final Expansion expansion;
  private final Map<String, Value> recent = new HashMap<>();

  WrittenNumbers(Expansion expansion) {
    this.expansion = expansion;
  }

  Value value(String text, Span span) {
    if (recent.size() == KEPT) {
      recent.clear();
    }
    // Even a number that is known has been copied and hashed.
    expansion.spend(1 + text.length() / Long.SIZE, span);
    return recent.computeIfAbsent(text, unseen -> Value.of(Affine.of(parse(text, span))));
  }

  private BigFraction parse(String text, Span span) {
    try {
      String digits = text.replace("_", "").replace('\u2212', '-');
      return expansion.paid(
          digits.endsWith("%")
              ? Decimals.parse(digits.replaceFirst("\\h*%", "")).divide(100)
              : Decimals.parse(digits),
          span);
    } catch (ArithmeticException outOfRange) {
      throw Mistake.of(
          Code.NUMBER_RANGE,
          span,
          String.valueOf(outOfRange.getMessage()),
          "round it, or change its unit: a double holds 17 digits, from 1e-308 to 1e308");
    }
  }
}
