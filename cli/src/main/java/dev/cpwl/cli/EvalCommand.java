package dev.cpwl.cli;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.TableOptions;
import dev.cpwl.compiler.files.FileErrors;
import dev.cpwl.compiler.text.TypedNumbers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cpwl eval}. */
@Command(
    name = "eval",
    description = "Evaluate a function at one point, or at each row of a CSV file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class EvalCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "The .cpwl file.")
  private Path file;

  @Option(
      names = "--at",
      paramLabel = "X",
      description = "The inputs of one point, such as 1,2 or x=1/3,y=2. The arithmetic is exact.")
  private @Nullable String at;

  @Option(
      names = "--points",
      paramLabel = "CSV",
      description =
          "A table with a column named for each input, or - for standard input. Prints CSV, with the values of the generated class.")
  private @Nullable Path points;

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description = "The decimal mark of the table: . or , (default: the one that it shows).")
  private @Nullable Character decimalMark;

  @Option(names = "--keep", description = "Repeat each row's own columns before its outputs.")
  private boolean keep;

  @Mixin private CompilerOptions options;
  @Mixin private EvaluatorOptions evaluator;

  @Override
  int run() throws IOException {
    if (at != null && points == null) {
      if (keep || decimalMark != null) {
        throw usage("--keep and --decimal-mark go with --points");
      }
      evaluateAt(at, options.with(evaluator::applyTo).inspect(file));
    } else if (at == null && points != null) {
      evaluateTable(points, tableOptions(), options.with(evaluator::applyTo).inspect(file));
    } else {
      throw usage("give either --at or --points");
    }
    return Cpwl.DONE;
  }

  private void evaluateAt(String text, CompiledFunction function) throws IOException {
    List<BigFraction> point;
    try {
      point = TypedNumbers.point(text, function.inputNames());
    } catch (IllegalArgumentException mistake) {
      throw usage("--at: " + mistake.getMessage());
    }
    out()
        .write(
            TypedNumbers.line(function.valueAt(point), function.name(), function.outputNames())
                + "\n");
  }

  private TableOptions tableOptions() {
    TableOptions how = TableOptions.defaults().withKeep(keep);
    try {
      return decimalMark == null ? how : how.withDecimalMark(decimalMark);
    } catch (IllegalArgumentException mistake) {
      throw usage("--decimal-mark: " + mistake.getMessage());
    }
  }

  private void evaluateTable(Path table, TableOptions how, CompiledFunction function)
      throws IOException {
    if (table.toString().equals("-")) {
      function.evaluateTable(terminal().in, "<stdin>", out(), how);
      return;
    }
    try (InputStream rows = open(table)) {
      function.evaluateTable(rows, table.toString(), out(), how);
    }
  }

  private static InputStream open(Path table) {
    try {
      return Files.newInputStream(table);
    } catch (IOException failure) {
      throw FileErrors.unreadable(table.toString(), failure);
    }
  }
}
