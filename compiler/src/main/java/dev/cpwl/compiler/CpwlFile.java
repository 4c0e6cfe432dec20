package dev.cpwl.compiler;

import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Internal;
import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.Parsed;
import dev.cpwl.parser.Parser;
import dev.cpwl.parser.input.Overrides;
import dev.cpwl.parser.lowering.Constants;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A .cpwl text whose syntax, names and shapes are checked. Compiling a function from it proves that
 * function, and all the text's assertions. Instances are immutable.
 */
public final class CpwlFile {
  private static final String TEXT_NAME = "<text>";

  private final String name;
  private final Parsed parsed;
  private final List<Path> dataFiles;
  private final Options options;
  private final Assertions assertions;

  private CpwlFile(String name, Parsed parsed, List<Path> dataFiles, Options options) {
    this.name = name;
    this.parsed = parsed;
    this.dataFiles = dataFiles;
    this.options = options.copy();
    this.options.siblings = functionNames();
    this.assertions = new Assertions(parsed.assertions(), this::asCompiled, options);
  }

  static CpwlFile ofText(String text, DataFolder data, Options options) {
    return parse(TEXT_NAME, () -> new Source(TEXT_NAME, text), data, true, options);
  }

  /** A file that is not alone may lack some of the constants that are replaced. */
  static CpwlFile ofPath(Path file, boolean alone, Options options) {
    String name = file.toString();
    return parse(name, () -> Parser.read(file, name), DataFolder.beside(file), alone, options);
  }

  private static CpwlFile parse(
      String name, Supplier<Source> text, DataFolder data, boolean alone, Options options) {
    Overrides overrides = new Overrides(options.constants, alone);
    Parsed parsed =
        options.run(
            Span.ofFile(name),
            () -> {
              options.progress.advanced("reading " + name, 0, 0);
              return Parser.parse(text.get(), data, overrides);
            });
    options.warn(parsed.warnings());
    return new CpwlFile(name, parsed, data.opened(), options);
  }

  /** The file's path as the caller gave it. */
  public String name() {
    return name;
  }

  /** The names of the public functions, in the text's order. */
  public List<String> functionNames() {
    return parsed.definitions().stream().map(function -> function.signature().name()).toList();
  }

  /** The warnings about the text. Each compiled function repeats them. */
  public List<Diagnostic> warnings() {
    return parsed.warnings();
  }

  /** The data files and imported files that were read, for those who watch for changes. */
  public List<Path> dataFiles() {
    return dataFiles;
  }

  /** Compiles the one public function; it is an error if there are none or several. */
  public CompiledFunction compile() {
    return prove(definition(Optional.empty()));
  }

  /** Compiles the public function of a name. */
  public CompiledFunction compile(String function) {
    return prove(definition(Optional.of(function)));
  }

  /** Compiles every public function, and reports the errors of all. */
  public List<CompiledFunction> compileAll() {
    proveAssertions();
    return Refusals.mapAll(functionNames(), this::compile);
  }

  /** The text of each assertion, on one line. Those of imported files come first. */
  public List<String> assertions() {
    return parsed.assertions().stream().map(Assertion::text).toList();
  }

  /**
   * Proves the assertions, as compiling any function does. The proofs are kept.
   *
   * @throws CpwlException with the errors of all that fail
   */
  public void proveAssertions() {
    assertions.ofCode(options.code(options.target));
  }

  /** The same file with no assertions, to evaluate or compare a function of which one fails. */
  public CpwlFile withoutAssertions() {
    Parsed plain =
        new Parsed(
            parsed.definitions(), List.of(), warnings(), parsed.constants(), parsed.shared());
    return new CpwlFile(name, plain, dataFiles, options);
  }

  /** The page about the one public function. */
  public HtmlReport report() {
    return HtmlReport.of(definition(Optional.empty()), assertions, options);
  }

  /** The page about the public function of a name. */
  public HtmlReport report(String function) {
    return HtmlReport.of(definition(Optional.of(function)), assertions, options);
  }

  /** Whether the file has nothing to compile, to prove or to import, which must be a mistake. */
  @Internal
  public boolean offersNothing() {
    return parsed.definitions().isEmpty() && parsed.assertions().isEmpty() && !parsed.shared();
  }

  /** Which of the replaced constants the file declares. */
  @Internal
  public List<String> replacedConstants() {
    return options.constants.keySet().stream().filter(parsed.constants()::declares).toList();
  }

  /** The function of a name or, without a name, the only one. */
  @Internal
  public Definition definition(Optional<String> function) {
    List<Definition> matches =
        parsed.definitions().stream()
            .filter(each -> function.map(each.signature().name()::equals).orElse(true))
            .toList();
    if (matches.size() == 1) {
      return narrowed(matches.get(0), parsed.constants(), options);
    }
    String names = String.join(", ", functionNames());
    if (matches.size() > 1) {
      throw new CpwlException(
          Diagnostic.error(
                  Code.NO_FUNCTION,
                  matches.get(1).signature().span(),
                  "there are several public functions: " + names)
              .withRemedy("pick one by name, with --function NAME on the command line"));
    }
    Diagnostic missing =
        Diagnostic.error(
            Code.NO_FUNCTION,
            Span.ofFile(name),
            "there is no public function" + function.map(wanted -> " '" + wanted + "'").orElse(""));
    throw new CpwlException(
        names.isEmpty()
            ? missing.withRemedy("declare one, as in: function f(x) = max(x, 0);")
            : missing.withNote("the public functions are: " + names));
  }

  /** A function on the domain that the options ask for. */
  static Definition narrowed(Definition function, Constants constants, Options options) {
    return options
        .domain
        .map(
            condition ->
                options.run(
                    function.signature().span(),
                    () -> Parser.narrow(function, condition, constants)))
        .orElse(function);
  }

  private CompiledFunction prove(Definition definition) {
    return CompiledFunction.prove(definition, assertions, warnings(), options);
  }

  /** A function that an assertion calls. Only the file's own have their domains narrowed. */
  private Definition asCompiled(Definition called) {
    return parsed.definitions().stream()
        .filter(own -> own.signature().span().equals(called.signature().span()))
        .findFirst()
        .map(own -> narrowed(own, parsed.constants(), options))
        .orElse(called);
  }
}
