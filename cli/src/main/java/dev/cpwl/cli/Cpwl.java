package dev.cpwl.cli;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.Progress;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** The cpwl command: picks a subcommand, and turns its outcome into an exit status. */
@Command(
    name = "cpwl",
    description =
        "Compiles continuous piecewise-linear functions to proved ReLU networks, Java and C.",
    subcommands = {
      CompileCommand.class,
      CheckCommand.class,
      EvalCommand.class,
      StatsCommand.class,
      CompareCommand.class,
      SimplifyCommand.class,
      ExportCommand.class,
      ImportCommand.class,
      ReportCommand.class,
      CommandLine.HelpCommand.class
    },
    synopsisSubcommandLabel = "COMMAND",
    mixinStandardHelpOptions = true,
    versionProvider = Cpwl.Version.class,
    scope = CommandLine.ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true)
public final class Cpwl {
  static final int DONE = 0;
  static final int REFUSED = 1;
  static final int WRONG_USAGE = 2;
  static final int DIFFERENT = 3;

  /** A fault of ours; the number is EX_SOFTWARE of sysexits.h. */
  static final int INTERNAL_ERROR = 70;

  final Terminal terminal;
  final CpwlCompiler compiler;

  private Cpwl(Terminal terminal, Progress progress) {
    this.terminal = terminal;
    this.compiler =
        new CpwlCompiler()
            .withProgress(progress)
            .withWarningListener(warning -> terminal.report(List.of(warning)));
  }

  @CommandLine.Option(
      names = "--diagnostics",
      paramLabel = "FORMAT",
      scope = CommandLine.ScopeType.INHERIT,
      description = "text (the default), or json: an object on each line of standard error.")
  void printDiagnosticsAs(Terminal.Format format) {
    terminal.use(format);
  }

  public static void main(String[] arguments) {
    // System.out would hide a closed pipe or a full disk.
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    String terminals = System.getProperty("cpwl.terminals", "");
    Terminal terminal = new Terminal(System.in, out, System.err, terminals);
    System.exit(run(terminal, terminal.progress, arguments));
  }

  static int run(Terminal terminal, Progress progress, String... arguments) {
    try (terminal) {
      return commandLine(terminal, progress).execute(arguments);
    }
  }

  static CommandLine commandLine(Terminal terminal, Progress progress) {
    return new CommandLine(new Cpwl(terminal, progress))
        .setOut(new PrintWriter(terminal.out))
        .setErr(terminal.err)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((mistake, words) -> explain(mistake, terminal));
  }

  private static int explain(ParameterException mistake, Terminal terminal) {
    CommandLine command = mistake.getCommandLine();
    terminal.fail("usage", String.valueOf(mistake.getMessage()));
    if (!terminal.isForPeople()) {
      return WRONG_USAGE;
    }
    if (!CommandLine.UnmatchedArgumentException.printSuggestions(mistake, terminal.err)
        && command.getParent() == null) {
      command.usage(terminal.err);
    } else {
      terminal.tell("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return WRONG_USAGE;
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Cpwl.class.getPackage().getImplementationVersion();
      return new String[] {"cpwl " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
