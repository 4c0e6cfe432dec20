package dev.cpwl.parser;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Worker;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.DataFiles;
import dev.cpwl.parser.input.InputFiles;
import dev.cpwl.parser.input.Limits;
import dev.cpwl.parser.input.OtherFormats;
import dev.cpwl.parser.input.Overrides;
import dev.cpwl.parser.input.Problems;
import dev.cpwl.parser.lowering.Constants;
import dev.cpwl.parser.lowering.ProjectLowering;
import dev.cpwl.parser.lowering.Replacements;
import dev.cpwl.parser.syntax.SyntaxTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The front end: text, then a syntax tree, then a checked graph for each public function. */
public final class Parser {
  /** Room for {@link Limits#INLINED_NESTING} levels. Only the part that is used takes memory. */
  private static final long STACK_BYTES = 128L << 20;

  private Parser() {}

  /**
   * The text of a file.
   *
   * @param name the name that messages show
   * @throws CpwlException if the file cannot be read or is too large
   */
  public static Source read(Path file, String name) {
    Span place = Span.ofFile(name);
    try (InputStream in = Files.newInputStream(file)) {
      return InputFiles.read(in, name, place);
    } catch (IOException failure) {
      throw new CpwlException(InputFiles.unreadable(name, place, failure));
    } catch (CpwlException tooLarge) {
      throw OtherFormats.explain(new Source(name, "")).map(CpwlException::new).orElse(tooLarge);
    }
  }

  /**
   * Checks a source and lowers its public functions, of which there may be none.
   *
   * @throws CpwlException with all of the source's errors and warnings, if it has an error
   * @throws CancellationException if the thread is interrupted
   */
  public static Parsed parse(Source source, DataFiles files) {
    return parse(source, files, Overrides.NONE);
  }

  /** The same, with new values for some constants. */
  public static Parsed parse(Source source, DataFiles files, Overrides overrides) {
    InputFiles.checkSize(source.text().length(), source.name(), Span.ofFile(source.name()));
    try {
      return onDeepStack(() -> parseHere(source, files, overrides));
    } catch (CpwlException refusal) {
      boolean unreadable =
          refusal.diagnostics().stream().anyMatch(problem -> problem.code() == Code.SYNTAX);
      throw unreadable
          ? OtherFormats.explain(source).map(CpwlException::new).orElse(refusal)
          : refusal;
    }
  }

  /**
   * The half-spaces of a convex condition on some inputs, such as {@code -5 <= x <= 5}.
   *
   * @throws CpwlException if the text is not one such condition
   */
  public static List<Affine> halfSpaces(List<Signature.Parameter> inputs, String condition) {
    return halfSpaces(inputs, domainOption(condition), Constants.NONE);
  }

  /**
   * A function with its domain narrowed by a condition, which may use some constants.
   *
   * @throws CpwlException if the text is not one convex condition on the function's inputs
   */
  public static Definition narrow(Definition function, String condition, Constants constants) {
    Source source = domainOption(condition);
    return function.narrowed(
        halfSpaces(function.signature().parameters(), source, constants),
        new Span(source, 0, condition.length()));
  }

  private static List<Affine> halfSpaces(
      List<Signature.Parameter> inputs, Source condition, Constants constants) {
    Problems problems = new Problems();
    return onDeepStack(
        () -> problems.collect(() -> constants.halfSpaces(inputs, condition, problems)));
  }

  private static Source domainOption(String condition) {
    return new Source("--domain", condition);
  }

  /**
   * The recursion gets a thread of its own, so that the limits hold whatever the caller's stack.
   */
  private static <T> T onDeepStack(Supplier<T> work) {
    try (Worker<T> worker = new Worker<>("cpwl-parser", STACK_BYTES, work)) {
      return worker.result();
    }
  }

  private static Parsed parseHere(Source source, DataFiles files, Overrides overrides) {
    Problems problems = new Problems();
    ProjectLowering.Lowered file =
        problems.collect(
            () -> {
              SyntaxTree tree = SyntaxTree.read(source, problems);
              return ProjectLowering.of(
                  source, Replacements.apply(tree, overrides, problems), files, problems);
            });
    return new Parsed(
        file.definitions(),
        file.assertions(),
        problems.warnings(),
        file.constants(),
        file.shared());
  }
}
