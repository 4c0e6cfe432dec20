package dev.cpwl.compiler.simplify;

import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.simplify.DifferenceBounds;
import dev.cpwl.synthesis.simplify.Proposal;
import dev.cpwl.synthesis.simplify.Reduction;
import dev.cpwl.synthesis.simplify.Reductions;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Takes each proposal for a smaller function through the steps that make it trustworthy. It is
 * written as text, and from there on only the text counts: that is parsed and compiled, its domain
 * is held against the source's, and the checker bounds its difference from the source.
 */
public final class Simplifier {
  /** The shares of the error that a search aims at, until the proof of its result succeeds. */
  private static final List<BigFraction> AIMS =
      List.of(BigFraction.ONE, BigFraction.of(3, 4), BigFraction.of(1, 2), BigFraction.ZERO);

  /**
   * A smaller function.
   *
   * @param function what the text compiles to
   * @param differences for each output, the proved bound on its difference from the source
   */
  public record Result(
      String text, Synthesis function, Proposal.Count count, List<BigFraction> differences) {}

  private final Synthesis source;
  private final List<BigFraction> within;
  private final SourceTexts texts;

  /** Takes an error of at least 0 for each output. */
  public Simplifier(Synthesis source, List<BigFraction> within) {
    this.source = source;
    this.within = List.copyOf(within);
    this.texts = new SourceTexts(source);
  }

  /** The proved result with the fewest neurons, if any is smaller than the source. */
  public Optional<Result> smallest() {
    return Reductions.of(source, texts::functionOf).stream()
        .flatMap(reduction -> firstProved(reduction).stream())
        .min(Comparator.comparingLong(result -> result.function.hiddenNeurons()));
  }

  /** The source as it was, in a text that reads no other file. */
  public String unchanged() {
    return texts.unchanged();
  }

  private Optional<Result> firstProved(Reduction reduction) {
    for (BigFraction aim : AIMS) {
      source.settings().budget().advance("simplifying", 0);
      Optional<Proposal> proposal = reduction.propose(within.stream().map(aim::multiply).toList());
      if (proposal.isEmpty()) {
        break;
      }
      String text = texts.of(proposal.get(), remark());
      Proposal.Count count = proposal.get().count();
      Optional<Synthesis> smaller =
          compiled(texts.read(text)).filter(function -> isSmaller(function, count));
      if (smaller.isEmpty()) {
        break;
      }
      Optional<List<BigFraction>> differences = DifferenceBounds.of(source, smaller.get(), within);
      if (differences.isPresent()) {
        return Optional.of(new Result(text, smaller.get(), count, differences.get()));
      }
    }
    return Optional.empty();
  }

  /** Empty if it is past one of the user's limits, such as that on layers. */
  private Optional<Synthesis> compiled(Definition function) {
    try {
      return Optional.of(Synthesis.of(function, source.settings()));
    } catch (CpwlException pastALimit) {
      return Optional.empty();
    }
  }

  private boolean isSmaller(Synthesis function, Proposal.Count count) {
    long saved = source.hiddenNeurons() - function.hiddenNeurons();
    return saved > 0 || (saved == 0 && count.after() < count.before());
  }

  private String remark() {
    Stream<BigFraction> errors =
        Set.copyOf(within).size() == 1 ? within.stream().limit(1) : within.stream();
    return errors
        .map(Numbers::format)
        .collect(
            Collectors.joining(
                ", ", "Simplified by cpwl, and proved to be within ", " of its source."));
  }
}
