package dev.cpwl.synthesis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Region;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Texts of small continuous functions. Their numbers are few, so that affine maps and kinks
 * coincide.
 */
final class RandomFunctions {
  private final SplittableRandom random;
  private final int inputs;
  private final String head;

  RandomFunctions(long seed) {
    this(seed, List.of(1, 2, 2, 3, 3, 4, 9));
  }

  RandomFunctions(long seed, List<Integer> dimensions) {
    this.random = new SplittableRandom(seed);
    this.inputs = dimensions.get(random.nextInt(dimensions.size()));
    String domain = random.nextBoolean() ? "domain -3 <= x <= 3;" : "";
    this.head = "function f(x[" + inputs + "]) { " + domain + " return ";
  }

  /** One or two outputs, each a nested expression. */
  String nested() {
    int outputs = random.nextInt(4) == 0 ? 2 : 1;
    return head + "[" + joined(outputs, () -> expression(random.nextInt(1, 5 - outputs))) + "]; }";
  }

  /** The function with some regions, piece by piece. */
  String listed(List<Region> regions) {
    StringBuilder text = new StringBuilder(head + "piecewise {\n");
    for (Region region : regions) {
      Stream<String> halfSpaces =
          region.halfSpaces().stream().map(halfSpace -> text(halfSpace) + " <= 0");
      text.append(
              Stream.concat(Stream.of("0 <= 0"), halfSpaces).collect(Collectors.joining(" and ")))
          .append(" -> ")
          .append(region.maps().stream().map(RandomFunctions::text).toList())
          .append(";\n");
    }
    return text + "}; }";
  }

  /**
   * The same as a solver would give it: in a box, with noise on every number, and a region lost.
   */
  String noisy(List<Region> regions) {
    UnaryOperator<Affine> noise =
        form -> form.plus(Affine.of(Stream.generate(this::noise).limit(inputs).toList(), noise()));
    List<Region> rounded =
        regions.stream()
            .skip(regions.size() > 2 ? 1 : 0)
            .map(
                region ->
                    new Region(
                        region.halfSpaces().stream().map(noise).toList(),
                        region.maps().stream().map(noise).toList()))
            .toList();
    return listed(rounded)
        .replace(
            head,
            "function f(x["
                + inputs
                + "]) { domain -3 <= x <= 3; tolerance 1e-6; cracks 1e-9; return ")
        .replace("}; }", "otherwise -> undefined }; }");
  }

  private BigFraction noise() {
    return BigFraction.of(random.nextLong(-999, 1000), 1_000_000_000_000_000L);
  }

  /** A point of the domain, often on a kink. */
  List<BigFraction> point() {
    return random.ints(inputs, -6, 7).mapToObj(half -> BigFraction.of(half, 2)).toList();
  }

  private static String text(Affine form) {
    StringBuilder text = new StringBuilder(text(form.constant()));
    form.variables().forEach(i -> text.append(" + " + text(form.weightOf(i)) + " * x[" + i + "]"));
    return text.toString();
  }

  private static String text(BigFraction number) {
    return "(" + number.getNumerator() + " / (" + number.getDenominator() + "))";
  }

  private String expression(int depth) {
    if (depth == 0) {
      return "dot([" + joined(inputs, this::number) + "], x) + " + number();
    }
    Supplier<String> inner = () -> expression(random.nextInt(depth));
    String deepest = expression(depth - 1);
    return switch (random.nextInt(6)) {
      case 0, 1 -> "max(" + deepest + ", " + joined(random.nextInt(1, 3), inner) + ")";
      case 2, 3 -> "min(" + deepest + ", " + joined(random.nextInt(1, 3), inner) + ")";
      case 4 -> "abs(" + deepest + ") - (" + inner.get() + ")";
      default -> "clamp(clamp(" + deepest + ", -2, 3) + " + number() + ", -1, 1)";
    };
  }

  private String number() {
    return "(" + random.nextInt(-2, 3) + ")";
  }

  private static String joined(int count, Supplier<String> part) {
    return Stream.generate(part).limit(count).collect(Collectors.joining(", "));
  }
}
