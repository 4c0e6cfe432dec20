package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.DataFiles;
import dev.cpwl.parser.input.InputFiles;
import dev.cpwl.parser.input.Limits;
import dev.cpwl.parser.input.OtherFormats;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import dev.cpwl.parser.syntax.SyntaxTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Loads imported files. Each is parsed once, and gets one scope for each distinct set of
 * replacements, so that a file which many others import costs no more than one that is imported
 * once.
 */
final class Imports {
  /** The steps of one import, which looks at the file system. */
  private static final int IMPORT_STEPS = 200;

  private final Project project;
  private final Map<Path, ParsedFile> parsed = new HashMap<>();
  private final Map<List<Object>, FileScope> scopes = new HashMap<>();
  private final List<Loaded> loaded = new ArrayList<>();
  private final List<Replaced> replaced = new ArrayList<>();

  /** The files whose imports are being loaded, outermost first. */
  private final List<DataFiles.Location> open = new ArrayList<>();

  /** The names of those imports, each followed by a dot. */
  private String prefix = "";

  private long length;

  private record ParsedFile(Source source, SyntaxTree tree) {}

  /**
   * One scope of an imported file.
   *
   * @param replaced the constants that its import replaces
   */
  record Loaded(FileLowering lowering, Set<String> replaced) {}

  /** A constant of a {@code with}, by its name from the compiled file, such as {@code a.RATE}. */
  record Replaced(String name, ConstantValue value) {}

  Imports(Project project, Source compiled) {
    this.project = project;
    this.length = compiled.text().length();
    project.files().source().ifPresent(open::add);
  }

  /** The scopes so far, each after those that it imports. */
  List<Loaded> loaded() {
    return loaded;
  }

  List<Replaced> replaced() {
    return replaced;
  }

  FileScope load(Declaration.Import declaration, FileScope importer) {
    Expr.Text path = declaration.path();
    Span place = importer.place(path.span());
    project.expansion().spend(IMPORT_STEPS, place);
    try {
      DataFiles.Location location = project.files().locate(path);
      checkNesting(location, place);
      ParsedFile file = parsed.get(location.identity());
      if (file == null) {
        file = parse(project.files().read(path, location, place), place);
        parsed.put(location.identity(), file);
      }
      return scope(declaration, importer, location, file);
    } catch (IOException failure) {
      throw Mistake.of(
          InputFiles.unreadable(path.value(), place, failure)
              .withRemedy(
                  "a path is relative to the file in which it is written, and has '/' between"
                      + " folders and the file's ending, as in \"rules/uk.cpwl\""));
    } catch (CpwlException refusal) {
      throw Mistake.of(refusal);
    }
  }

  private void checkNesting(DataFiles.Location location, Span place) {
    int first =
        open.stream().map(DataFiles.Location::identity).toList().indexOf(location.identity());
    if (first >= 0) {
      String chain =
          Stream.concat(open.stream().skip(first), Stream.of(open.get(first)))
              .map(DataFiles.Location::shown)
              .collect(Collectors.joining(" imports "));
      throw Mistake.of(
          Code.CYCLE,
          place,
          "the file imports itself: " + chain,
          "remove this import, and move what the files share into another that they import");
    }
    if (place.source().imports().size() == Limits.IMPORT_DEPTH) {
      throw Limits.exceeded(
          place,
          "imports are nested more than %s deep",
          Limits.IMPORT_DEPTH,
          "import the files side by side");
    }
  }

  private ParsedFile parse(Source source, Span place) {
    Optional<Diagnostic> other =
        source.name().endsWith(".cpwl") ? Optional.empty() : OtherFormats.explain(source);
    if (other.isPresent()) {
      throw Mistake.of(other.get().at(place));
    }
    length += source.text().length();
    InputFiles.checkSize(length, "the file with its imports", place);
    SyntaxTree tree = SyntaxTree.read(source, project.problems());
    project.expansion().allowFor(tree.tokens());
    return new ParsedFile(source, tree);
  }

  private FileScope scope(
      Declaration.Import declaration,
      FileScope importer,
      DataFiles.Location location,
      ParsedFile file) {
    List<ConstantValue> values = Replacements.of(declaration, importer, file.tree());
    String qualifier = prefix + declaration.name().id() + ".";
    values.forEach(value -> replaced.add(new Replaced(qualifier + value.name(), value)));
    Map<String, Object> keys =
        values.stream()
            .collect(Collectors.toMap(ConstantValue::name, value -> value.key(project.files())));
    List<Object> key = List.of(location.identity(), keys);
    FileScope scope = scopes.get(key);
    if (scope == null) {
      Span place = importer.place(declaration.path().span());
      project.expansion().spend(stepsOf(file.tree()), place);
      scope = new FileScope(project, file.source().importedAt(place), file.tree());
      for (ConstantValue value : values) {
        value.defineIn(scope);
      }
      FileLowering lowering = new FileLowering(scope);
      String outer = prefix;
      prefix = qualifier;
      open.add(location);
      lowering.declareAll(this);
      open.remove(open.size() - 1);
      prefix = outer;
      scopes.put(key, scope);
      loaded.add(new Loaded(lowering, keys.keySet()));
    }
    return scope;
  }

  /** The work of making a scope and sorting its declarations. */
  private static long stepsOf(SyntaxTree tree) {
    return tree.declarations().stream()
        .mapToLong(each -> 4L * Expansion.OBJECT + each.uses().size())
        .sum();
  }
}
