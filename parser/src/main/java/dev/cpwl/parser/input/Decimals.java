package dev.cpwl.parser.input;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.Locale;
import org.apache.commons.numbers.fraction.BigFraction;

/** Reads decimal numbers exactly. */
public final class Decimals {
  private Decimals() {}

  /**
   * The value of a decimal such as {@code -1.5e3}.
   *
   * @throws NumberFormatException if the text is not one
   * @throws ArithmeticException if it is past a limit, with the reason in the user's words
   */
  public static BigFraction parse(String text) {
    int mark = Math.max(text.indexOf('e'), text.indexOf('E'));
    if (text.length() > Limits.DIGITS && digits(text, mark) > Limits.DIGITS) {
      throw outOfRange("it has more than %s digits", Limits.DIGITS);
    }
    if (mark >= 0 && Math.abs(Double.parseDouble(text.substring(mark + 1))) > Limits.EXPONENT) {
      throw outOfRange("its exponent is not between -%s and %s", Limits.EXPONENT);
    }
    return Numbers.of(new BigDecimal(text));
  }

  private static long digits(String text, int mark) {
    return text.chars().limit(mark < 0 ? text.length() : mark).filter(Character::isDigit).count();
  }

  private static ArithmeticException outOfRange(String why, int limit) {
    String figure = String.format(Locale.ROOT, "%,d", limit);
    return new ArithmeticException("the number is out of range: " + why.replace("%s", figure));
  }
}
