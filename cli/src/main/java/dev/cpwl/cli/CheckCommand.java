package dev.cpwl.cli;

import dev.cpwl.compiler.JavaSource;
import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.compiler.files.ClassNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code cpwl check}. */
@Command(name = "check", description = "Run every check and proof, and write nothing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CheckCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "The .cpwl files.")
  private List<Path> files;

  @Mixin private CompilerOptions options;
  @Mixin private ClassOptions classOptions;

  @Override
  int run() throws IOException {
    for (List<String> verdicts : Refusals.mapAll(files, this::check)) {
      out().write(String.join("", verdicts));
    }
    return Cpwl.DONE;
  }

  private List<String> check(Path file) {
    ClassNames names = new ClassNames();
    return Refusals.mapAll(
        options.with(classOptions).compileAll(file),
        function -> {
          Trial trial = Trial.of(() -> function.javaSource(names));
          warn(trial.warnings());
          double error =
              trial.source().map(JavaSource::errorBound).orElse(function.synthesis().errorBound());
          String proved = error == 0 ? "exactly" : "within " + Figures.bound(error);
          return file + ": " + function.name() + " is proved " + proved + "\n";
        });
  }
}
