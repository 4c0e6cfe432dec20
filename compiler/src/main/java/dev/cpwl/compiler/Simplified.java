package dev.cpwl.compiler;

import dev.cpwl.compiler.simplify.Simplifier;
import dev.cpwl.model.Internal;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.parser.input.Words;
import dev.cpwl.synthesis.Synthesis;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A function as .cpwl text that is proved to be within an error of its source, with the same names
 * and the same domain. Instances are immutable.
 *
 * <pre>{@code
 * Simplified small = compiler.compile(Path.of("ocv.cpwl")).simplify(0.005);
 * Files.writeString(Path.of("ocv_small.cpwl"), small.text());
 * }</pre>
 */
public final class Simplified {
  /**
   * How many parts of one kind the source and the text have.
   *
   * @param unit such as {@code points}, {@code values}, {@code sites} or {@code affine maps}
   */
  public record Size(String unit, long before, long after) {}

  private final Synthesis source;
  private final List<BigFraction> within;
  private final Optional<Simplifier.Result> smaller;
  private final String text;

  private Simplified(
      Synthesis source,
      List<BigFraction> within,
      Optional<Simplifier.Result> smaller,
      String text) {
    this.within = List.copyOf(within);
    this.source = source;
    this.smaller = smaller;
    this.text = text;
  }

  /**
   * An error for each output, from one for all or one for each.
   *
   * @throws IllegalArgumentException if there is another number of them, or one is negative
   */
  @Internal
  public static List<BigFraction> forEachOutput(List<BigFraction> within, int outputs) {
    if (within.size() != 1 && within.size() != outputs) {
      throw new IllegalArgumentException(
          "give one error%s, not %s: the function has %s"
              .formatted(
                  outputs == 1 ? "" : " or one for each output",
                  within.size(),
                  Words.count(outputs, "output")));
    }
    if (within.stream().anyMatch(error -> error.signum() < 0)) {
      throw new IllegalArgumentException("an error must be at least 0");
    }
    return within.size() == outputs ? within : Collections.nCopies(outputs, within.get(0));
  }

  static Simplified of(Synthesis source, List<BigFraction> within) {
    Simplifier simplifier = new Simplifier(source, within);
    Optional<Simplifier.Result> smaller = simplifier.smallest();
    return new Simplified(
        source,
        within,
        smaller,
        smaller.map(Simplifier.Result::text).orElseGet(simplifier::unchanged));
  }

  /** The source of one public function, which reads no other file. */
  public String text() {
    return text;
  }

  /** Whether anything smaller was found. If not, the text is the function as it was. */
  public boolean isSmaller() {
    return smaller.isPresent();
  }

  /** For each output, the checker's bound on its largest difference from the source. */
  public List<BigFraction> differences() {
    return smaller
        .map(Simplifier.Result::differences)
        .orElseGet(() -> Collections.nCopies(source.signature().outputs(), BigFraction.ZERO));
  }

  /** The size in the terms of the function's kind; empty if nothing smaller was found. */
  public Optional<Size> size() {
    return smaller
        .map(Simplifier.Result::count)
        .map(count -> new Size(count.unit(), count.before(), count.after()));
  }

  /** The hidden neurons of the source's network. */
  public long neuronsBefore() {
    return source.hiddenNeurons();
  }

  /** The hidden neurons of the text's network. */
  public long neuronsAfter() {
    return smaller.map(Simplifier.Result::function).orElse(source).hiddenNeurons();
  }

  /** The sizes before and after, and the largest difference, in some lines for people. */
  public String describe() {
    Signature signature = source.signature();
    if (smaller.isEmpty()) {
      return "nothing smaller was found, so %s stays as it was, with %s"
          .formatted(signature.name(), Words.count(neuronsBefore(), "hidden neuron"));
    }
    Size count = size().orElseThrow();
    StringJoiner lines =
        new StringJoiner("\n")
            .add(row("", "before", "after"))
            .add(
                row(
                    count.unit(),
                    Numbers.formatCount(count.before()),
                    Numbers.formatCount(count.after())))
            .add(
                row(
                    "hidden neurons",
                    Numbers.formatCount(neuronsBefore()),
                    Numbers.formatCount(neuronsAfter())));
    for (int output = 0; output < signature.outputs(); output++) {
      BigFraction bound = Numbers.round(differences().get(output), 3, RoundingMode.CEILING);
      lines.add(
          "largest difference%s: proved to be at most %s"
              .formatted(
                  signature.outputs() == 1 ? "" : " in " + signature.outputNames().get(output),
                  Numbers.format(Numbers.min(bound, within.get(output)))));
    }
    return lines.toString();
  }

  private static String row(String what, String before, String after) {
    return "%-15s %9s %9s".formatted(what, before, after);
  }

  @Override
  public String toString() {
    return describe();
  }
}
