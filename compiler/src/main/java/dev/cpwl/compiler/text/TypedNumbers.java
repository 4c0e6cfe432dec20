package dev.cpwl.compiler.text;

import dev.cpwl.model.ir.Numbers;
import dev.cpwl.parser.input.Decimals;
import dev.cpwl.parser.input.Words;
import dev.cpwl.synthesis.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Exact numbers as typed on a command line. A mistake throws {@link IllegalArgumentException}. */
public final class TypedNumbers {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private TypedNumbers() {}

  /** Reads a decimal or a fraction. */
  public static BigFraction number(String text) {
    List<String> parts = Stream.of(text.split("/", 2)).map(String::strip).toList();
    if (!parts.stream().allMatch(DECIMAL.asMatchPredicate())) {
      throw new IllegalArgumentException(
          Words.quote(text.strip()) + " is not a number such as -1.5, 2e-3 or 1/3");
    }
    try {
      return parts.stream().map(Decimals::parse).reduce(BigFraction::divide).orElseThrow();
    } catch (ArithmeticException failure) {
      throw new IllegalArgumentException(
          Words.quote(text.strip()) + ": " + failure.getMessage(), failure);
    }
  }

  /** Reads a limit on layers: a whole number, or {@code none}. */
  public static int layers(String text) {
    if (text.strip().equalsIgnoreCase("none")) {
      return Settings.ANY_DEPTH;
    }
    try {
      return Integer.parseInt(text.strip());
    } catch (NumberFormatException mistake) {
      throw new IllegalArgumentException(
          "the limit on layers must be a whole number or none, not " + Words.quote(text), mistake);
    }
  }

  /** Reads {@code 1,2} or, as messages show a point, {@code x = 1, y = 2}. */
  public static List<BigFraction> point(String text, List<String> names) {
    List<String> items = text.isBlank() ? List.of() : List.of(text.split(",", -1));
    if (items.size() != names.size()) {
      throw new IllegalArgumentException(
          "give "
              + Words.count(names.size(), "number")
              + ", not "
              + items.size()
              + ": the inputs are "
              + Words.list(names));
    }
    Map<String, BigFraction> values = new HashMap<>();
    for (int i = 0; i < items.size(); i++) {
      String[] sides = items.get(i).split("=", 2);
      String name = sides.length == 2 ? sides[0].strip() : names.get(i);
      if (!names.contains(name)) {
        throw new IllegalArgumentException(
            Words.quote(name) + " is not among the inputs " + Words.list(names));
      }
      if (values.put(name, number(sides[sides.length - 1])) != null) {
        throw new IllegalArgumentException(Words.quote(name) + " is given twice");
      }
    }
    return names.stream().map(values::get).toList();
  }

  /**
   * A function's outputs with commas between them, or NaN where it has none. Those that have names
   * of their own are written as {@link #point} reads them, as in {@code tax=1,net=4}.
   */
  public static String line(
      Optional<List<BigFraction>> values, String function, List<String> names) {
    boolean unnamed = names.equals(List.of(function)) || names.get(0).equals(function + "[0]");
    return IntStream.range(0, names.size())
        .mapToObj(
            k ->
                (unnamed ? "" : names.get(k) + "=")
                    + values.map(all -> Numbers.formatDecimal(all.get(k))).orElse("NaN"))
        .collect(Collectors.joining(","));
  }
}
