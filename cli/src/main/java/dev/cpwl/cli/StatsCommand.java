package dev.cpwl.cli;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import dev.cpwl.model.ir.Traits;
import dev.cpwl.synthesis.analysis.Analysis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
        Trial.of(function::javaSource).source(),
        properties ? traits(function) : Optional.empty());
  }

  private Optional<List<Traits>> traits(CompiledFunction function) {
    Optional<List<Traits>> traits = Analysis.traits(function.synthesis());
    if (traits.isEmpty()) {
      Span name = function.synthesis().signature().span();
      warn(
          List.of(
              Diagnostic.warning(
                      Code.PIECE_LIMIT,
                      name,
                      "'" + function.name() + "' has too many pieces to find its properties")
                  .withRemedy("raise --max-pieces")));
    }
    return traits;
  }
}
