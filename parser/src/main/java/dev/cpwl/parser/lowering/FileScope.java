package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.parser.input.DataFiles;
import dev.cpwl.parser.input.Problems;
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

/** What the functions of one file share: its declarations, constants, tables and expansion. */
final class FileScope {
  private final Problems problems;
  private final Expansion expansion = new Expansion();
  private final Algebra algebra = new Algebra(expansion);
  private final WrittenNumbers literals = new WrittenNumbers(expansion);
  private final CsvConstants csv;
  private final Map<String, Declaration> declarations = new LinkedHashMap<>();
  private final Map<String, Value> constants = new HashMap<>();
  private final Map<String, Expr.Text> texts = new HashMap<>();
  private final Map<String, List<ValueShape>> inputs = new HashMap<>();
  private final Map<String, Definition> definitions = new HashMap<>();
  private final KnownTables tables = new KnownTables();
  private final Set<String> checked = new HashSet<>();

  /** The names whose declarations have a mistake that was reported. */
  private final Set<String> broken;

  FileScope(SyntaxTree tree, DataFiles files, Problems problems) {
    this.problems = problems;
    this.csv = new CsvConstants(files, expansion, problems);
    this.broken = new HashSet<>(tree.broken());
    expansion.allowFor(tree.tokens());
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
    problems.add(problem);
  }

  Expansion expansion() {
    return expansion;
  }

  Algebra algebra() {
    return algebra;
  }

  WrittenNumbers literals() {
    return literals;
  }

  CsvConstants csv() {
    return csv;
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

  Value constant(String name) {
    return Optional.ofNullable(constants.get(name)).orElseThrow(Mistake::reported);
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

  /** A public function, once it is lowered. */
  Definition definitionOf(Declaration.Function function) {
    return Optional.ofNullable(definitions.get(function.name().id()))
        .orElseThrow(Mistake::reported);
  }

  void define(Definition function) {
    definitions.put(function.signature().name(), function);
  }

  /** Notes that a declaration's mistakes, if it has any, have been reported. */
  void checked(Declaration declaration, boolean sound) {
    checked.add(declaration.name().id());
    if (!sound) {
      broken.add(declaration.name().id());
    }
  }

  boolean isChecked(Declaration declaration) {
    return checked.contains(declaration.name().id());
  }

  KnownTables tables() {
    return tables;
  }

  Stream<String> constantNames() {
    return declarations.keySet().stream().filter(this::isConstant);
  }

  Stream<String> functionNames() {
    return declarations.keySet().stream().filter(name -> !isConstant(name));
  }
}
