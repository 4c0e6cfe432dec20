package dev.cpwl.cli;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlFile;
import dev.cpwl.compiler.Difference;
import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.compiler.text.TypedNumbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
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
    List<CpwlFile> files =
        options.parseEach(List.of(firstFile, secondFile), CpwlFile::withoutAssertions);
    List<Supplier<CompiledFunction>> sides =
        List.of(
            () -> options.compile(files.get(0)),
            () -> against == null ? options.compile(files.get(1)) : files.get(1).compile(against));
    List<CompiledFunction> both = Refusals.mapAll(sides, Supplier::get);
    Difference difference = both.get(0).compare(both.get(1), allowed);
    out().write(difference.describe(allowed) + "\n");
    return difference.isWithin(allowed) ? Cpwl.DONE : Cpwl.DIFFERENT;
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
}
