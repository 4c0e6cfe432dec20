package dev.cpwl.exchange.script;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Spells exact numbers, forms and conditions so that the parser reads back just the same ones. */
final class ExactText {
  private static final int LINE = 100;

  private ExactText() {}

  /** A decimal, or else a quotient. */
  static String number(BigFraction value) {
    return form(Affine.of(value), List.of());
  }

  /** A weighted sum of decimals, over a whole number if need be. */
  static String form(Affine form, List<String> signals) {
    BigInteger divisor = divisorOf(form);
    String sum = decimals(form.times(BigFraction.of(divisor))).text(signals);
    if (divisor.equals(BigInteger.ONE)) {
      return sum;
    }
    return form.isConstant() ? sum + "/" + divisor : "(" + sum + ") / " + divisor;
  }

  /** The least whole number that turns all of a form's numbers into decimals. */
  private static BigInteger divisorOf(Affine form) {
    BigInteger common =
        Numbers.commonDenominator(
            Stream.concat(
                    IntStream.range(0, form.size()).mapToObj(form::weight),
                    Stream.of(form.constant()))
                .toArray(BigFraction[]::new));
    return common.divide(common.gcd(BigInteger.TEN.pow(common.bitLength())));
  }

  private static WeightedSum decimals(Affine form) {
    SortedMap<Integer, BigDecimal> weights = new TreeMap<>();
    form.variables().forEach(signal -> weights.put(signal, decimal(form.weightOf(signal))));
    return new WeightedSum(weights, decimal(form.constant()));
  }

  private static BigDecimal decimal(BigFraction value) {
    return new BigDecimal(value.getNumerator()).divide(new BigDecimal(value.getDenominator()));
  }

  static String condition(Condition condition, List<String> signals) {
    return condition.accept(
        new Condition.Visitor<String>() {
          @Override
          public String below(Condition.Below below) {
            Affine form = below.form();
            boolean turned = !form.isConstant() && form.weight(0).signum() < 0;
            Affine left = turned ? form.negate() : form;
            return form(left.withConstant(BigFraction.ZERO), signals)
                + (turned ? " >" : " <")
                + (below.strict() ? " " : "= ")
                + number(left.constant().negate());
          }

          @Override
          public String all(Condition.All all) {
            return joined(all.parts(), "\n    and ", "0 <= 1");
          }

          @Override
          public String any(Condition.Any any) {
            return joined(any.parts(), "\n    or ", "1 <= 0");
          }

          private String joined(List<Condition> parts, String word, String ifNone) {
            return parts.isEmpty()
                ? ifNone
                : parts.stream()
                    .map(
                        part ->
                            part instanceof Condition.Below
                                ? part.accept(this)
                                : "(" + part.accept(this) + ")")
                    .collect(Collectors.joining(word));
          }
        });
  }

  /** A vector, on as many lines as it needs. */
  static String vector(List<BigFraction> values) {
    List<String> lines = new ArrayList<>();
    StringJoiner line = new StringJoiner(", ");
    for (BigFraction value : values) {
      String number = number(value);
      if (line.length() > 0 && line.length() + number.length() > LINE - 8) {
        lines.add(line.toString());
        line = new StringJoiner(", ");
      }
      line.add(number);
    }
    lines.add(line.toString());
    return lines.size() == 1 ? "[" + line + "]" : Script.block(lines.stream(), "");
  }

  /** Some values in rows of a length, each with commas between its numbers. */
  static Stream<String> rows(List<BigFraction> values, int length) {
    return IntStream.range(0, values.size() / length)
        .mapToObj(row -> values.subList(row * length, (row + 1) * length))
        .map(row -> row.stream().map(ExactText::number).collect(Collectors.joining(", ")));
  }

  static String matrix(List<BigFraction> values, int columns) {
    return Script.block(rows(values, columns).map(row -> "[" + row + "]"), "");
  }
}
