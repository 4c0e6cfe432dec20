package dev.cpwl.compiler;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.Script;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.Parser;
import dev.cpwl.parser.input.DataFiles;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.tolerances.Fit;
import dev.cpwl.synthesis.tolerances.Tolerances;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;

/** Runs the search for an imported partition's tolerance, and puts what it finds into words. */
final class Fitting {
  /** Over this share of an output's range, a tolerance is not advised. */
  private static final double LOOSE = 0.01;

  private static final int SHOWN_DIGITS = 3;
  private static final int POINT_DIGITS = 7;

  private final Imported source;
  private final Span file;
  private final boolean stated;
  private final Options options;

  /** The statements to add, or the reasons why none will do. */
  record Result(List<String> statements, List<Diagnostic> warnings) {
    static final Result NONE = new Result(List.of(), List.of());
  }

  /** Takes whether the source states the user's own tolerance. */
  Fitting(Imported source, Span file, boolean stated, Options options) {
    this.source = source;
    this.file = file;
    this.stated = stated;
    this.options = options;
  }

  /** Each warning is passed on at once, since the search for a box that follows it may be long. */
  Result run() {
    List<Diagnostic> warnings = new ArrayList<>();
    Consumer<Diagnostic> warn = options.listener.andThen(warnings::add);
    try {
      return new Result(options.run(file, () -> search(warn)), List.copyOf(warnings));
    } catch (CpwlException refusal) {
      Diagnostic cause =
          refusal.diagnostics().stream().filter(Diagnostic::isError).findFirst().orElseThrow();
      String sought =
          warnings.isEmpty() ? "no tolerance was found: " : "no box without jumps was found: ";
      warn.accept(
          Diagnostic.warning(cause.code(), file, sought + cause.message())
              .withRemedy("`cpwl check` on the imported file says more"));
      return new Result(List.of(), List.copyOf(warnings));
    }
  }

  private List<String> search(Consumer<Diagnostic> warn) {
    Definition function =
        Parser.parse(new Source(file.source().name(), source.text()), DataFiles.NONE)
            .definitions()
            .get(0);
    Fit fit = Synthesis.tolerances(function, stated, options.settings(), Tolerances::fit);
    if (!(fit instanceof Fit.Jumps jumps)) {
      return statements((Fit.Found) fit, warn);
    }
    warn.accept(warning(jumps, function.signature()));
    Synthesis.tolerances(function, stated, options.settings(), search -> search.box(jumps))
        .map(Numbers::format)
        .map(
            radius ->
                "-%s <= %s <= %s"
                    .formatted(radius, source.signature().parameters().get(0).name(), radius))
        .map(
            box ->
                Diagnostic.warning(
                        Code.JUMP,
                        file,
                        "the jumps lie only far out: within " + box + " the function compiles")
                    .withRemedy(
                        "if the inputs stay in that box, import it with --domain \"" + box + "\""))
        .ifPresent(warn);
    return List.of();
  }

  private List<String> statements(Fit.Found found, Consumer<Diagnostic> warn) {
    List<String> statements = new ArrayList<>();
    if (!stated && found.tolerance().signum() > 0) {
      statements.add("tolerance " + Numbers.format(found.tolerance()));
    }
    found
        .cracks()
        .ifPresent(
            widths -> statements.add(Script.cracks(widths.stream().map(Numbers::format).toList())));
    if (found.range() > 0 && found.tolerance().doubleValue() > LOOSE * found.range()) {
      warn.accept(
          Diagnostic.warning(
                  Code.LOOSE_TOLERANCE,
                  file,
                  "the tolerance %s is over 1/100 of an output's range, which is about %s"
                      .formatted(
                          Numbers.format(found.tolerance()),
                          Numbers.format(found.range(), SHOWN_DIGITS)))
              .withRemedy("leave --tolerance out, to find what the data needs"));
    }
    return List.copyOf(statements);
  }

  private Diagnostic warning(Fit.Jumps jump, Signature function) {
    String output = function.outputNames().get(jump.output());
    String point =
        function.describe(
            jump.point().stream()
                .map(x -> Numbers.round(x, POINT_DIGITS, RoundingMode.HALF_EVEN))
                .toList());
    if (jump.size().isEmpty()) {
      return Diagnostic.warning(
              Code.JUMP,
              file,
              "no tolerance was found: two unbounded regions drift apart without limit")
          .withNote("they disagree on %s at %s, and more beyond".formatted(output, point))
          .withRemedy("bound the inputs with --domain: until then the file does not compile");
    }
    BigFraction size = jump.size().get();
    Diagnostic warning =
        Diagnostic.warning(
                Code.JUMP,
                file,
                "the regions jump by %s, which is %s"
                    .formatted(
                        Numbers.format(size.doubleValue(), SHOWN_DIGITS),
                        stated ? "more than the tolerance" : "too large to come from rounding"))
            .withNote("%s jumps at %s".formatted(output, point))
            .withNote(
                (function.outputs() == 1
                        ? "the output's range is about "
                        : "the least range of an output is about ")
                    + Numbers.format(jump.range(), SHOWN_DIGITS))
            .withRemedy(
                "the file does not compile as it is: `cpwl check` on it shows the two regions");
    BigFraction enough = Numbers.round(size, 1, RoundingMode.CEILING);
    return enough.doubleValue() <= LOOSE * jump.range()
        ? warning.withRemedy(
            "if that error does no harm, import it with --tolerance " + Numbers.format(enough))
        : warning;
  }
}
