package dev.cpwl.codegen;

import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import java.text.Normalizer;
import java.util.Locale;
import java.util.stream.Collectors;

/** Numbers and names that Java and C both accept, and that are the same on every JDK. */
public final class Literals {
  private Literals() {}

  /** The shortest literal for a finite number of a precision. */
  public static String of(double value, Precision precision) {
    boolean wide = precision == Precision.DOUBLE;
    String digits = wide ? Numbers.format(value) : Numbers.formatFloat((float) value);
    String sign = value == 0 && Math.copySign(1, value) < 0 ? "-" : "";
    String point = digits.contains(".") || digits.contains("e") ? "" : ".0";
    return sign + digits + point + (wide ? "" : "f");
  }

  /**
   * Drops a name's accents, and writes any other non-ASCII character as its code, such as U03B8.
   */
  public static String ascii(String name) {
    return name.codePoints().mapToObj(Literals::ascii).collect(Collectors.joining());
  }

  /** A name as that of a constant: {@code netPay} and {@code net_pay} give {@code NET_PAY}. */
  public static String capitals(String name) {
    return ascii(name.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})", "_")).toUpperCase(Locale.ROOT);
  }

  private static String ascii(int character) {
    if (character < 0x80 && (Character.isLetterOrDigit(character) || character == '_')) {
      return Character.toString(character);
    }
    String bare =
        Normalizer.normalize(Character.toString(character), Normalizer.Form.NFD)
            .replaceAll("[\\u0300-\\u036f]", "");
    return bare.matches("\\w*") ? bare : String.format(Locale.ROOT, "U%04X", character);
  }
}
