package dev.cpwl.cli;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.files.OutputFiles;
import dev.cpwl.exchange.Imported;
import dev.cpwl.exchange.Importer;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Span;
import dev.cpwl.synthesis.Synthesis;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cpwl import}. */
@Command(
    name = "import",
    description = "Turn a network (JSON or ONNX) or a partition (JSON) into a .cpwl file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ImportCommand extends Subcommand {
  private static final String ENDING = ".cpwl";

  @Parameters(paramLabel = "MODEL", description = "The .json or .onnx file.")
  private Path model;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.cpwl",
      required = true,
      description = "The file to write. The function takes its name.")
  private Path output;

  @Override
  int run() throws IOException {
    Endings.require(this, output, ENDING);
    String name = output.getFileName().toString();
    terminal().progress.begin("reading " + model.getFileName());
    Imported imported = Importer.read(model, name.substring(0, name.length() - ENDING.length()));
    Optional<BigFraction> tolerance =
        imported.noise().flatMap(noise -> proposeTolerance(imported.text(), noise));
    String text = tolerance.map(imported::text).orElseGet(imported::text);
    OutputFiles.write(output, stream -> stream.write(text.getBytes(StandardCharsets.UTF_8)));
    out().write(output + ": " + imported.summary() + "\n");
    if (tolerance.isPresent()) {
      out()
          .write(
              "tolerance %s: the data needs it, and the file states it\n"
                  .formatted(Numbers.format(tolerance.get())));
    }
    return Cpwl.DONE;
  }

  /**
   * The tolerance to write. One that would hide a real jump is left to the user, as is a partition
   * that none makes compile: the file is where they can add a domain or mend a region.
   */
  private Optional<BigFraction> proposeTolerance(String text, BigFraction noise) {
    CpwlCompiler compiler = new CpwlCompiler().withProgress(terminal().progress);
    BigFraction needed;
    try {
      needed =
          Synthesis.neededTolerance(
              compiler.parse(text).definition(Optional.empty()), compiler.settings());
    } catch (CpwlException refusal) {
      Diagnostic cause =
          refusal.diagnostics().stream().filter(Diagnostic::isError).findFirst().orElseThrow();
      warn(
          cause.code(),
          "no tolerance was found: " + cause.message(),
          "run 'cpwl check " + output + "' to see where");
      return Optional.empty();
    }
    if (needed.compareTo(noise) > 0) {
      String size = Numbers.format(needed);
      warn(
          Code.JUMP,
          "the regions need a tolerance of " + size + ", which is too large to come from rounding",
          "run 'cpwl check %s' to see the jump, or add 'tolerance %s;' to accept it"
              .formatted(output, size));
      return Optional.empty();
    }
    return needed.signum() > 0 ? Optional.of(needed) : Optional.empty();
  }

  private void warn(Code code, String message, String remedy) {
    warn(
        List.of(
            Diagnostic.warning(code, Span.ofFile(model.toString()), message).withRemedy(remedy)));
  }
}
