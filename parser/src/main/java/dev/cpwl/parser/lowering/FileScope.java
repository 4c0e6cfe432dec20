package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import dev.cpwl.parser.syntax.SyntaxTree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The declarations of one file, and the values of its constants. A file that is imported with
 * different replacements has a scope for each set of them.
 */
final class FileScope {
  private final Project project;
  private final Source source;
  private final SyntaxTree tree;
  private final Map<String, Declaration> declarations = new LinkedHashMap<>();
  private final Map<String, Value> constants = new HashMap<>();
  private final Map<String, Expr.Text> texts = new HashMap<>();
  private final Map<String, List<ValueShape>> inputs = new HashMap<>();
  private final Map<String, Definition> definitions = new HashMap<>();
  private final Map<String, FileScope> imports = new LinkedHashMap<>();

  /** The names whose declarations have a mistake that was reported. */
  private final Set<String> broken;

  FileScope(Project project, Source source, SyntaxTree tree) {
    this.project = project;
    this.source = source;
    this.tree = tree;
    this.broken = new HashSet<>(tree.broken());
    tree.declarations().forEach(this::declare);
    // A guess from a syntax error must not hide the mistakes of a declaration that was read.
    broken.removeAll(declarations.keySet());
  }

  private void declare(Declaration declaration) {
    Expr.Name name = declaration.name();
    Declaration first = declarations.putIfAbsent(name.id(), declaration);
    if (first != null) {
      report(
          Diagnostic.error(
                  Code.DUPLICATE_NAME,
                  name.span(),
                  Words.quote(name.id())
                      + " is already declared on line "
                      + first.name().span().line())
              .withRemedy("give each a name of its own"));
    }
  }

  void report(Diagnostic problem) {
    project.report(problem.at(place(problem.span())));
  }

  /** A span of this file, such that a message about it names the import that led to this scope. */
  Span place(Span span) {
    return span.source().isSameFile(source) ? new Span(source, span.start(), span.end()) : span;
  }

  Project project() {
    return project;
  }

  Source source() {
    return source;
  }

  SyntaxTree tree() {
    return tree;
  }

  Expansion expansion() {
    return project.expansion();
  }

  Algebra algebra() {
    return project.algebra();
  }

  WrittenNumbers literals() {
    return project.literals();
  }

  CsvConstants csv() {
    return project.csv();
  }

  Map<String, Declaration> declarations() {
    return declarations;
  }

  /** What a name stands for. A broken one fails without a message of its own. */
  Optional<Declaration> find(Expr.Name name) {
    if (broken.contains(name.id())) {
      throw Mistake.reported();
    }
    return Optional.ofNullable(declarations.get(name.id()));
  }

  boolean isConstant(String name) {
    return constants.containsKey(name) || declarations.get(name) instanceof Declaration.Constant;
  }

  boolean hasValue(String name) {
    return constants.containsKey(name) || texts.containsKey(name);
  }

  /** The value of a constant that is numbers. */
  Optional<Value> numbers(String name) {
    return Optional.ofNullable(constants.get(name));
  }

  /** The text of a constant that is text in quotes. */
  Optional<Expr.Text> text(String name) {
    return Optional.ofNullable(texts.get(name));
  }

  void define(String name, Value value) {
    constants.put(name, value);
  }

  void define(String name, Expr.Text text) {
    texts.put(name, text);
  }

  Constants constants() {
    return new Constants(constants, constantNames().collect(Collectors.toSet()));
  }

  List<ValueShape> inputsOf(Declaration.Function function) {
    return Optional.ofNullable(inputs.get(function.name().id())).orElseThrow(Mistake::reported);
  }

  void define(Declaration.Function function, List<ValueShape> shapes) {
    inputs.put(function.name().id(), shapes);
  }

  /** A function by itself, with all its inputs unknown. It is lowered when first wanted. */
  Definition definitionOf(Declaration.Function function) {
    return definitions.computeIfAbsent(
        function.name().id(), name -> new FunctionLowering(this).define(function));
  }

  /** The file that an import of this name gives; empty for any other name. */
  Optional<FileScope> imported(Expr.Name name) {
    return find(name).map(declared -> imports.get(name.id()));
  }

  /** The imported files, by the names of their imports. */
  Map<String, FileScope> imports() {
    return imports;
  }

  void define(Declaration.Import declaration, FileScope file) {
    imports.put(declaration.name().id(), file);
  }

  /** Notes that a declaration's mistakes, if it has any, have been reported. */
  void checked(Declaration declaration, boolean sound) {
    project.checked(declaration);
    if (!sound) {
      broken.add(declaration.name().id());
    }
  }

  boolean isBroken(Declaration declaration) {
    return broken.contains(declaration.name().id());
  }

  KnownTables tables() {
    return project.tables();
  }

  Stream<String> constantNames() {
    return declarations.keySet().stream().filter(this::isConstant);
  }

  Stream<String> functionNames() {
    return declarations.keySet().stream()
        .filter(name -> declarations.get(name) instanceof Declaration.Function);
  }
}
