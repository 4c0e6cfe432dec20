package dev.cpwl.cli;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlFile;
import dev.cpwl.compiler.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cpwl stats}. */
@Command(
    name = "stats",
    description =
        "Show the network's size beside the bounds of Theorems 1 to 3, and the proved error.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class StatsCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "The .cpwl file.")
  private Path file;

  @Option(names = "--json", description = "Print JSON: an array with an object per function.")
  private boolean json;

  @Option(
      names = "--properties",
      description = "Add each output's range, slopes, Lipschitz constant and convexity.")
  private boolean properties;

  @Mixin private CompilerOptions options;
  @Mixin private SourceOptions source;

  @Override
  int run() throws IOException {
    CpwlFile parsed = options.with(source::applyTo).parse(file).withoutAssertions();
    Function<CompiledFunction, Summary> summary =
        properties ? CompiledFunction::summaryWithProperties : CompiledFunction::summary;
    // Even a shared file needs a public function here, and asking for that one says so.
    List<Summary> summaries =
        parsed.functionNames().isEmpty()
            ? List.of(summary.apply(options.compile(parsed)))
            : options.compileEach(parsed, summary);
    out()
        .write(
            json
                ? Summary.toJson(summaries)
                : summaries.stream().map(Summary::toString).collect(Collectors.joining("\n")));
    return Cpwl.DONE;
  }
}
