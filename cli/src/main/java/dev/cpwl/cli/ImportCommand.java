package dev.cpwl.cli;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.ImportOptions;
import dev.cpwl.compiler.ImportedModel;
import dev.cpwl.compiler.files.OutputFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cpwl import}. */
@Command(
    name = "import",
    description = "Turn a network or an explicit controller into a .cpwl file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ImportCommand extends Subcommand {
  private static final String ENDING = ".cpwl";

  @Parameters(paramLabel = "MODEL", description = "The .onnx, .json, .c, .h or .mat file.")
  private Path model;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.cpwl",
      required = true,
      description = "The file to write. The function takes its name.")
  private Path output;

  @Option(
      names = "--outputs",
      paramLabel = "N",
      split = ",",
      description = "The outputs to keep, counted from 0 (default: all).")
  private @Nullable List<Integer> outputs;

  @Option(
      names = "--domain",
      paramLabel = "CONDITION",
      description = "Narrow the domain, as in \"-10 <= x <= 10\".")
  private @Nullable String domain;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description = "The error to allow (default: what the rounding of the data needs).")
  private @Nullable BigDecimal tolerance;

  @Option(
      names = "--property",
      paramLabel = "P.vnnlib",
      description = "Add a VNN-LIB 1.0 property to the file, as an assertion.")
  private @Nullable Path property;

  @Option(names = "--logits", description = "End a classifier before its final Softmax or Sigmoid.")
  private boolean logits;

  @Option(
      names = "--first-match",
      description = "Let the first region count, even if the file says that the cheapest does.")
  private boolean firstMatch;

  @Mixin private TimeLimitOption timeLimit;

  @Override
  int run() throws IOException {
    Endings.require(this, output, ENDING);
    ImportedModel read = read();
    write(read.text());
    out().append(output + ": " + read.summary() + "\n").flush();
    ImportedModel fitted = read.fitted();
    if (!fitted.text().equals(read.text())) {
      boolean untouched = holds(read.text());
      if (untouched) {
        write(fitted.text());
      }
      for (String statement : fitted.additions()) {
        out()
            .write(
                statement
                    + ": fitted to the data, and "
                    + (untouched
                        ? "the file states it\n"
                        : "the file has been edited, so add it\n"));
      }
    }
    return Cpwl.DONE;
  }

  private ImportedModel read() {
    String name = output.getFileName().toString();
    CpwlCompiler compiler = compiler();
    ImportOptions options =
        new ImportOptions(name.substring(0, name.length() - ENDING.length()))
            .withLogits(logits)
            .withFirstMatch(firstMatch);
    try {
      options = outputs == null ? options : options.withOutputs(outputs);

      options = tolerance == null ? options : options.withTolerance(tolerance);
      options = property == null ? options : options.withProperty(property);
      compiler = domain == null ? compiler : compiler.withDomain(domain);
      compiler = timeLimit.start(compiler);
    } catch (IllegalArgumentException mistake) {
      throw usage(String.valueOf(mistake.getMessage()));
    }
    terminal().progress.begin("reading " + model.getFileName());
    return compiler.importModel(model, options);
  }

  private void write(String text) {
    OutputFiles.write(output, OutputFiles.Content.of(text));
  }

  /** The search may be long, and the user is free to edit the file meanwhile. */
  private boolean holds(String text) {
    try {
      return Files.isRegularFile(output) && Files.readString(output).equals(text);
    } catch (IOException changed) {
      return false;
    }
  }
}
