package dev.cpwl.cli;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.analysis.Comparison;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cpwl compare}. */
@Command(
    name = "compare",
    description =
        "Decide whether two functions are equal on their common domain. If not, show the largest difference and exit with 3.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CompareCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "A", description = "The first .cpwl file.")
  private Path firstFile;

  @Parameters(
      index = "1",
      paramLabel = "B",
      description = "The second, which may be the same file.")
  private Path secondFile;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description = "The largest difference that counts as equal (default: 0).")
  private String tolerance = "0";

  @Option(
      names = "--against",
      paramLabel = "NAME",
      description = "The function of B, if it is not the one that --function names.")
  private @Nullable String against;

  @Mixin private CompilerOptions options;

  @Override
  int run() throws IOException {
    BigFraction allowed = allowed();
    List<Supplier<CompiledFunction>> sides =
        List.of(
            () -> options.compile(firstFile),
            () ->
                against == null
                    ? options.compile(secondFile)
                    : options.compile(secondFile, Optional.of(against)));
    List<Synthesis> both = Refusals.mapAll(sides, side -> side.get().synthesis());
    Signature first = both.get(0).signature();
    Comparison comparison = Comparison.of(both.get(0), both.get(1));
    if (comparison.largest().isEmpty()) {
      out().write("different: the domains have no point in common\n");
      return Cpwl.DIFFERENT;
    }
    boolean equal = comparison.agreesWithin(allowed);
    out().write(verdict(comparison.largest().get(), equal, first) + "\n");
    if (comparison.outlier().isPresent()) {
      Comparison.Outlier outlier = comparison.outlier().get();
      out()
          .write(
              "the domains differ: only the "
                  + (outlier.inFirst() ? "first" : "second")
                  + " function is defined at "
                  + first.describe(outlier.point())
                  + "\n");
    }
    List<String> names = both.get(1).signature().inputNames();
    if (!names.equals(first.inputNames())
        && Set.copyOf(names).equals(Set.copyOf(first.inputNames()))) {
      out().write("the inputs are in another order: they were matched by position, not by name\n");
    }
    return equal ? Cpwl.DONE : Cpwl.DIFFERENT;
  }

  private BigFraction allowed() {
    try {
      BigFraction allowed = TypedNumbers.number(tolerance);
      if (allowed.signum() < 0) {
        throw usage("--tolerance must be at least 0");
      }
      return allowed;
    } catch (IllegalArgumentException mistake) {
      throw usage("--tolerance: " + mistake.getMessage());
    }
  }

  private String verdict(Comparison.Difference largest, boolean equal, Signature first) {
    if (equal && largest.size().signum() == 0) {
      return "equal";
    }
    String size =
        Numbers.format(largest.size())
            + (first.outputs() > 1 ? " in " + first.outputNames().get(largest.output()) : "")
            + ", at "
            + first.describe(largest.point());
    if (largest.direction().isPresent()) {
      String direction =
          largest.direction().get().stream().map(Numbers::format).collect(Collectors.joining(", "));
      return "different: the difference is unbounded\nit is "
          + size
          + ", and grows from there in the direction ("
          + direction
          + ")";
    }
    return (equal ? "equal within " + tolerance : "different")
        + ": the largest difference is "
        + size;
  }
}
