package dev.cpwl.cli;

import dev.cpwl.compiler.CpwlFile;
import dev.cpwl.compiler.Simplified;
import dev.cpwl.compiler.files.OutputFiles;
import dev.cpwl.compiler.text.TypedNumbers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cpwl simplify}. */
@Command(
    name = "simplify",
    description = "Write a smaller function that is proved to be within an error of this one.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class SimplifyCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "The .cpwl file.")
  private Path file;

  @Option(
      names = "--within",
      paramLabel = "E",
      required = true,
      description = "The error to allow: one number, or one for each output, as in 0.01,0.5.")
  private String within;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.cpwl",
      required = true,
      description = "The file to write.")
  private Path output;

  @Mixin private CompilerOptions options;

  @Override
  int run() throws IOException {
    Endings.require(this, output, ".cpwl");
    List<BigFraction> errors = errors();
    CpwlFile source = options.parse(file).withoutAssertions();
    if (Stream.concat(Stream.of(file), source.dataFiles().stream()).anyMatch(this::isOutput)) {
      throw usage(
          "'" + output + "' is part of the source, which would be lost: write to another file");
    }
    int outputs = source.definition(options.function()).signature().outputs();
    try {
      errors = Simplified.forEachOutput(errors, outputs);
    } catch (IllegalArgumentException mistake) {
      throw usage("--within: " + mistake.getMessage());
    }
    Simplified simplified = options.compile(source).simplify(errors);
    OutputFiles.write(output, OutputFiles.Content.of(simplified.text()));
    out().write(simplified.describe() + "\n");
    return Cpwl.DONE;
  }

  private List<BigFraction> errors() {
    try {
      return Stream.of(within.split(",", -1)).map(TypedNumbers::number).toList();
    } catch (IllegalArgumentException mistake) {
      throw usage("--within: " + mistake.getMessage());
    }
  }

  private boolean isOutput(Path read) {
    try {
      return Files.isSameFile(read, output);
    } catch (IOException notThere) {
      return false;
    }
  }
}
