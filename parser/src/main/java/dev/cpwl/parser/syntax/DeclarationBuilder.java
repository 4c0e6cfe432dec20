package dev.cpwl.parser.syntax;

import dev.cpwl.grammar.CpwlBaseListener;
import dev.cpwl.grammar.CpwlParser;
import dev.cpwl.parser.input.Problems;
import dev.cpwl.parser.syntax.Declaration.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds one declaration while it is parsed. */
final class DeclarationBuilder extends CpwlBaseListener {
  private final Tokens tokens;
  private final ExprBuilder expressions;
  private final List<Expr.Name> words = new ArrayList<>();
  private final List<Declaration.Parameter> parameters = new ArrayList<>();
  private final List<Declaration.Constant> replacements = new ArrayList<>();
  private final List<Statement> body = new ArrayList<>();
  private final Set<String> locals = new HashSet<>();
  private final List<Expr.Name> uses = new ArrayList<>();
  private Optional<Declaration> built = Optional.empty();
  private Optional<Assert> assertion = Optional.empty();

  DeclarationBuilder(Tokens tokens, Problems problems) {
    this.tokens = tokens;
    this.expressions = new ExprBuilder(tokens, problems, this::use);
  }

  /** The import, constant or function; empty for anything else. */
  Optional<Declaration> declaration() {
    return built;
  }

  Optional<Assert> assertion() {
    return assertion;
  }

  /** The parts of the package's name, if that is what was declared. */
  List<Expr.Name> packageWords() {
    return words;
  }

  private void use(Expr.Name name) {
    if (!locals.contains(name.id())) {
      uses.add(name);
    }
  }

  @Override
  public void exitEveryRule(ParserRuleContext rule) {
    rule.exitRule(expressions);
  }

  @Override
  public void exitWord(CpwlParser.WordContext rule) {
    words.add(tokens.name(rule.start));
  }

  @Override
  public void exitReplacement(CpwlParser.ReplacementContext rule) {
    replacements.add(
        new Declaration.Constant(name(rule.NAME()), expressions.pop(), List.copyOf(uses)));
    uses.clear();
  }

  @Override
  public void exitImporting(CpwlParser.ImportingContext rule) {
    Expr.Text path = tokens.text(rule.STRING().getSymbol());
    built = Optional.of(new Declaration.Import(name(rule.NAME()), path, List.copyOf(replacements)));
  }

  @Override
  public void exitConstant(CpwlParser.ConstantContext rule) {
    built =
        Optional.of(
            new Declaration.Constant(name(rule.NAME()), expressions.pop(), List.copyOf(uses)));
  }

  @Override
  public void exitParameter(CpwlParser.ParameterContext rule) {
    boolean vector = rule.OPEN_BRACKET() != null;
    parameters.add(
        new Declaration.Parameter(
            name(rule.NAME()), vector ? Optional.of(expressions.pop()) : Optional.empty()));
  }

  @Override
  public void exitParameters(CpwlParser.ParametersContext rule) {
    parameters.forEach(parameter -> locals.add(parameter.name().id()));
  }

  @Override
  public void exitStatement(CpwlParser.StatementContext rule) {
    Statement.Kind kind = Statement.Kind.valueOf(rule.start.getText().toUpperCase(Locale.ROOT));
    Optional<Expr.Name> name = Optional.ofNullable(rule.NAME()).map(this::name);
    body.add(new Statement(kind, tokens.span(rule.start, rule.stop), name, expressions.pop()));
    name.ifPresent(local -> locals.add(local.id()));
  }

  @Override
  public void exitFunction(CpwlParser.FunctionContext rule) {
    if (rule.ASSIGN() != null) {
      Expr value = expressions.pop();
      body.add(new Statement(Statement.Kind.RETURN, value.span(), Optional.empty(), value));
    }
    built =
        Optional.of(
            new Declaration.Function(
                name(rule.NAME()),
                visibility(rule),
                tokens.docBefore(rule.start),
                List.copyOf(parameters),
                List.copyOf(body),
                List.copyOf(uses)));
  }

  @Override
  public void exitAssertion(CpwlParser.AssertionContext rule) {
    Expr condition = expressions.pop();
    Optional<Expr> premise = Optional.ofNullable(rule.ARROW()).map(arrow -> expressions.pop());
    assertion =
        Optional.of(
            new Assert(
                tokens.span(rule.start, rule.stop), List.copyOf(parameters), premise, condition));
  }

  private static Declaration.Visibility visibility(CpwlParser.FunctionContext rule) {
    return switch (rule.start.getType()) {
      case CpwlParser.PRIVATE -> Declaration.Visibility.PRIVATE;
      case CpwlParser.INLINE -> Declaration.Visibility.INLINE;
      default -> Declaration.Visibility.PUBLIC;
    };
  }

  private Expr.Name name(TerminalNode node) {
    return tokens.name(node.getSymbol());
  }
}
