package dev.cpwl.cli;

import dev.cpwl.compiler.JavaSource;
import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.compiler.files.ClassNames;
import dev.cpwl.compiler.files.OutputFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cpwl compile}. */
@Command(
    name = "compile",
    description = "Write a Java class for each public function. On any error, write nothing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CompileCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "The .cpwl files.")
  private List<Path> files;

  @Option(
      names = {"-d", "--directory"},
      paramLabel = "DIR",
      required = true,
      description = "The source root to write into. Required.")
  private Path directory;

  @Mixin private CompilerOptions options;
  @Mixin private ClassOptions classOptions;

  @Override
  int run() throws IOException {
    ClassNames names = new ClassNames();
    List<JavaSource> sources =
        Refusals.mapAll(files.stream().distinct().toList(), file -> generate(file, names)).stream()
            .flatMap(List::stream)
            .toList();
    Map<Path, OutputFiles.Content> output = new LinkedHashMap<>();
    sources.forEach(source -> output.put(directory.resolve(source.relativePath()), source::print));
    OutputFiles.write(output);
    for (Path written : output.keySet()) {
      out().write(written + "\n");
    }
    return Cpwl.DONE;
  }

  private List<JavaSource> generate(Path file, ClassNames names) {
    return Refusals.mapAll(
        options.with(classOptions).compileAll(file), function -> function.javaSource(names));
  }
}
