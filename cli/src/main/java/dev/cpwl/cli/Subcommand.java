package dev.cpwl.cli;

import dev.cpwl.compiler.errors.Guard;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command shares: where it prints, and how a failure becomes a message and a status. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private Cpwl cpwl;
  @Spec private CommandSpec spec;

  /**
   * Does the work and gives the exit status.
   *
   * @throws CpwlException if the input is refused
   * @throws IOException only if standard output cannot be written
   */
  abstract int run() throws IOException;

  @Override
  public final Integer call() {
    try {
      return Guard.run(Span.ofFile(subject()), this::runAndFlush);
    } catch (ParameterException mistake) {
      throw mistake;
    } catch (CpwlException refusal) {
      terminal().report(refusal.diagnostics());
      return Cpwl.REFUSED;
    } catch (RuntimeException | StackOverflowError | AssertionError fault) {
      terminal().tell("cpwl: internal error: " + fault);
      if (Boolean.getBoolean("cpwl.trace")) {
        fault.printStackTrace(terminal().err);
      } else {
        terminal().tell("This is a fault in cpwl. JAVA_OPTS=-Dcpwl.trace=true shows where.");
      }
      return Cpwl.INTERNAL_ERROR;
    }
  }

  private int runAndFlush() {
    try {
      try {
        return run();
      } finally {
        out().flush();
      }
    } catch (IOException failure) {
      terminal().tell("cpwl: error: cannot write to standard output: " + failure.getMessage());
      return Cpwl.REFUSED;
    }
  }

  /** The first file on the command line. */
  private String subject() {
    return spec.positionalParameters().get(0).originalStringValues().get(0);
  }

  final Terminal terminal() {
    return cpwl.terminal;
  }

  /** Standard output. */
  final Writer out() {
    return terminal().out;
  }

  final void warn(List<Diagnostic> warnings) {
    terminal().report(warnings);
  }

  /** The exception to throw for a wrong command line. */
  final ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
