package dev.cpwl.cli;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.Refusals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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

  @Mixin private CompilerOptions options;
  @Mixin private ClassOptions classOptions;

  @Override
  int run() throws IOException {
    List<Summary> summaries =
        Refusals.mapAll(options.with(classOptions).compileAll(file), this::summarize);
    out().write(json ? StatsJson.of(summaries) : StatsText.of(summaries));
    return Cpwl.DONE;
  }

  private Summary summarize(CompiledFunction function) {
    return new Summary(
        function.synthesis().signature(),
        function.synthesis().statistics(),
        Trial.of(function::javaSource).source());
  }
}
