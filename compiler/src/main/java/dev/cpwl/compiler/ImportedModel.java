package dev.cpwl.compiler;

import dev.cpwl.exchange.Importer;
import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.Parser;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A network or a controller from another tool, as .cpwl text. Instances are immutable.
 *
 * <pre>{@code
 * ImportedModel model = compiler.importModel(Path.of("ectrl.c"), new ImportOptions("law")).fitted();
 * CompiledFunction function = compiler.compile(model.text());
 * }</pre>
 */
public final class ImportedModel {
  /** The comments and the semicolon that may come with a condition. */
  private static final Pattern NOT_CONDITION = Pattern.compile("/\\*(?s:.*?)\\*/|(//|#).*|;");

  private final Optional<Fitting> fitting;
  private final Fitting.Result result;

  private ImportedModel(Optional<Fitting> fitting, Fitting.Result result) {
    this.fitting = fitting;
    this.result = result;
  }

  static ImportedModel read(Path file, ImportOptions wanted, Options options) {
    Span place = Span.ofFile(file.toString());
    Imported source =
        options.run(
            place,
            () -> stated(Importer.read(new ModelFile(file), wanted.request), wanted, options));
    Fitting fitting = new Fitting(source, place, wanted.tolerance.isPresent(), options);
    return new ImportedModel(
        source.rounded() ? Optional.of(fitting) : Optional.empty(),
        new Fitting.Result(source, List.of(), List.of()));
  }

  private static Imported stated(Imported model, ImportOptions wanted, Options options) {
    Imported source =
        wanted
            .property
            .map(file -> Importer.withProperty(model, new ModelFile(file)))
            .orElse(model);
    if (options.domain.isPresent()) {
      String condition = options.domain.get();
      Parser.halfSpaces(model.signature().parameters(), condition);
      source = source.with("domain " + NOT_CONDITION.matcher(condition).replaceAll(" ").strip());
    }
    return wanted.tolerance.isPresent()
        ? source.with("tolerance " + Numbers.format(wanted.tolerance.get()))
        : source;
  }

  /** The source of one public function. */
  public String text() {
    return result.source().text();
  }

  /** What was read, such as {@code a partition of 37 regions with 2 inputs and 1 output}. */
  public String summary() {
    return result.source().summary();
  }

  /**
   * This with the {@code tolerance} and {@code cracks} that a solver's rounded regions need, or
   * else with a warning that says why none will do. If they jump only far out, it gets a {@code
   * domain} that leaves the jumps out, and a warning that says so. Regions that are never reached
   * are left out. It takes as long as one or more compiles. A network needs neither, and is
   * returned at once.
   */
  public ImportedModel fitted() {
    return fitting.map(search -> new ImportedModel(fitting, search.run())).orElse(this);
  }

  /** The statements that {@link #fitted} added, such as {@code tolerance 1e-6}. */
  public List<String> additions() {
    return result.statements();
  }

  /** What {@link #fitted} warns of. */
  public List<Diagnostic> warnings() {
    return result.warnings();
  }
}
