package dev.cpwl.cli;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.NetworkFormat;
import dev.cpwl.compiler.files.OutputFiles;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cpwl export}. */
@Command(name = "export", description = "Write the ReLU network as JSON or ONNX.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ExportCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "The .cpwl file.")
  private Path file;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      required = true,
      description = "The file to write. Its ending, .json or .onnx, gives the format.")
  private Path output;

  @Option(names = "--float", description = "Round the weights to single precision, not double.")
  private boolean single;

  @Option(
      names = "--sparse",
      description = "Leave the zeros out of ONNX weights. Fewer tools read such a file.")
  private boolean sparse;

  @Mixin private CompilerOptions options;

  @Override
  int run() {
    NetworkFormat format =
        Endings.require(this, output, ".json", ".onnx").equals(".json")
            ? NetworkFormat.JSON
            : NetworkFormat.ONNX;
    CompiledFunction function =
        options
            .with(compiler -> compiler.withSinglePrecision(single).withSparseWeights(sparse))
            .compile(file);
    OutputFiles.write(output, stream -> function.export(format, stream));
    return Cpwl.DONE;
  }
}
