package dev.cpwl.cli;

import dev.cpwl.compiler.CpwlFile;
import dev.cpwl.compiler.SourceTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
  @Mixin private SourceOptions source;

  @Override
  int run() throws IOException {
    for (List<String> verdicts : options.with(source::applyTo).parseEach(files, this::check)) {
      out().write(String.join("", verdicts));
    }
    return Cpwl.DONE;
  }

  private List<String> check(CpwlFile file) {
    SourceTree siblings = new SourceTree();
    List<String> verdicts =
        new ArrayList<>(options.compileEach(file, function -> function.check(siblings)));
    int assertions = file.assertions().size();
    if (assertions > 0) {
      verdicts.add(assertions == 1 ? "1 assertion holds" : assertions + " assertions hold");
    }
    return verdicts.stream().map(verdict -> file.name() + ": " + verdict + "\n").toList();
  }
}
