package dev.cpwl.compiler;

import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Unfinished;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Slopes;
import dev.cpwl.model.ir.Traits;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.analysis.Analysis;
import dev.cpwl.synthesis.analysis.Comparison;
import dev.cpwl.synthesis.analysis.Effort;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Runs the analyses of one function, and says what their limits have cut short. */
final class Analyses {
  private static final String RAISE = "raise --max-pieces";

  private final Synthesis function;
  private final Signature signature;
  private final Options options;
  private volatile @Nullable List<Slopes> slopes;

  Analyses(Synthesis function, Options options) {
    this.function = function;
    this.signature = function.signature();
    this.options = options;
  }

  /** The exact extremes, with the rest to be found on demand. */
  List<OutputProperties> properties() {
    List<Traits> ranges =
        run(
            () -> {
              List<Traits> found = Analysis.ranges(function, Effort.FULL);
              if (!found.stream().allMatch(Traits::hasExactRange)) {
                Budget.UNLIMITED.check();
                throw tooManyPieces("its exact range");
              }
              return found;
            });
    return IntStream.range(0, ranges.size())
        .mapToObj(k -> new OutputProperties(ranges.get(k), () -> slopes().get(k)))
        .toList();
  }

  private List<Slopes> slopes() {
    List<Slopes> known = slopes;
    if (known == null) {
      known =
          run(() -> Analysis.slopes(function))
              .orElseThrow(() -> tooManyPieces("its slopes and shape"));
      slopes = known;
    }
    return known;
  }

  private CpwlException tooManyPieces(String wanted) {
    String message = "'" + signature.name() + "' has too many pieces to find " + wanted;
    return new CpwlException(
        Diagnostic.error(Code.PIECE_LIMIT, signature.span(), message).withRemedy(RAISE));
  }

  /** What a brief effort finds, with a warning about the rest. */
  List<Traits> traits() {
    record Outcome(List<Traits> traits, boolean timeRanOut) {}
    Outcome found =
        run(() -> new Outcome(Analysis.traits(function), Thread.currentThread().isInterrupted()));
    boolean exact = found.traits.stream().allMatch(Traits::hasExactRange);
    if (!exact || found.traits.stream().anyMatch(output -> output.slopes().isEmpty())) {
      String left =
          "the %sslopes, Lipschitz constant and shape of '%s' are left out: "
              .formatted(exact ? "" : "exact range, ", signature.name());
      options.warn(
          List.of(
              found.timeRanOut
                  ? Diagnostic.warning(Code.TIME_LIMIT, signature.span(), left + "the time ran out")
                      .withRemedy("raise --time-limit")
                  : Diagnostic.warning(
                          Code.PIECE_LIMIT, signature.span(), left + "it has too many pieces")
                      .withRemedy(RAISE)));
    }
    return found.traits;
  }

  /** A difference that is known to be within a tolerance, or known not to be. */
  Difference compare(Synthesis other, BigFraction tolerance, Effort effort) {
    return run(
        () -> {
          Difference difference =
              new Difference(
                  Comparison.of(function, other, tolerance, effort), signature, other.signature());
          if (!difference.isDecided(tolerance)) {
            throw new Unfinished(difference.findings());
          }
          return difference;
        });
  }

  /** The searches answer an interrupt with what they have, but a caller's must end the call. */
  private <T> T run(Supplier<T> work) {
    T result = options.run(signature.span(), work);
    Budget.UNLIMITED.check();
    return result;
  }
}
