package dev.cpwl.parser.syntax;

import dev.cpwl.grammar.CpwlParser;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.parser.input.Limits;
import dev.cpwl.parser.input.Problems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.UnbufferedTokenStream;
import org.jspecify.annotations.Nullable;

/** Reads a file one declaration at a time, keeping no token that it has passed. */
final class SyntaxReader extends CpwlParser {
  /** A declaration's name is among its first tokens, as in {@code import "a.cpwl" as a}. */
  private static final int NAME_WITHIN = 4;

  private final Tokens tokens;
  private final Problems problems;
  private final Recovery recovery;
  private final List<Declaration> declarations = new ArrayList<>();
  private final List<Assert> assertions = new ArrayList<>();
  private final Set<String> broken = new HashSet<>();
  private String packageName = "";
  private int nesting;
  private @Nullable RuntimeException deferred;

  SyntaxReader(Tokens tokens, Problems problems) {
    super(new UnbufferedTokenStream<>(tokens));
    this.tokens = tokens;
    this.problems = problems;
    this.recovery = new Recovery(tokens, problems);
    setBuildParseTree(false);
    setErrorHandler(recovery);
  }

  SyntaxTree read() {
    while (getCurrentToken().getType() != Token.EOF) {
      Budget.UNLIMITED.check();
      readDeclaration();
    }
    return new SyntaxTree(packageName, declarations, assertions, broken, tokens.count());
  }

  Optional<Declaration.Constant> readLone(Expr.Name name) {
    List<Expr.Name> uses = new ArrayList<>();
    ExprBuilder builder = new ExprBuilder(tokens, problems, uses::add);
    addParseListener(builder);
    try {
      lone();
    } catch (RecognitionException reported) {
      return Optional.empty();
    }
    if (deferred != null) {
      throw deferred;
    }
    return getParseListeners().contains(builder)
        ? Optional.of(new Declaration.Constant(name, builder.pop(), List.copyOf(uses)))
        : Optional.empty();
  }

  private void readDeclaration() {
    List<Token> head = IntStream.rangeClosed(1, NAME_WITHIN).mapToObj(_input::LT).toList();
    DeclarationBuilder builder = new DeclarationBuilder(tokens, problems);
    removeParseListeners();
    addParseListener(builder);
    try {
      declaration();
    } catch (RecognitionException reported) {
      recovery.skipDeclaration(_input, head.get(0));
    }
    if (deferred != null) {
      throw deferred;
    }
    // An error takes the builder away, since what it has is incomplete.
    if (!getParseListeners().contains(builder)) {
      head.stream()
          .filter(token -> token.getType() == NAME)
          .forEach(token -> broken.add(tokens.name(token).id()));
    } else if (builder.packageWords().isEmpty()) {
      builder.declaration().ifPresent(declarations::add);
      builder.assertion().ifPresent(assertions::add);
    } else if (packageName.isEmpty()) {
      packageName =
          builder.packageWords().stream().map(Expr.Name::id).collect(Collectors.joining("."));
    } else {
      problems.add(
          Diagnostic.error(Code.MISPLACED, tokens.span(head.get(0)), "a file has only one package")
              .withRemedy("put the functions of each package in a file of their own"));
    }
  }

  @Override
  public void enterRule(ParserRuleContext rule, int state, int ruleIndex) {
    if (ruleIndex == RULE_expression && nesting++ > Limits.NESTING) {
      Recovery.stopBuilding(this);
      problems.add(
          Limits.exceeded(
              tokens.span(getCurrentToken()),
              "brackets are nested more than %s deep",
              Limits.NESTING,
              "name the inner parts with let; max, min and sums take any number of operands"));
    }
    super.enterRule(rule, state, ruleIndex);
  }

  /**
   * ANTLR also leaves rules while an exception passes through them, such as that of a full heap.
   * The builder then fails on what is missing, and that must not replace the true cause.
   */
  @Override
  protected void triggerExitRuleEvent() {
    try {
      super.triggerExitRuleEvent();
    } catch (RuntimeException failure) {
      Recovery.stopBuilding(this);
      deferred = failure;
    }
  }

  @Override
  public void exitRule() {
    if (_ctx.getRuleIndex() == RULE_expression) {
      nesting--;
    }
    super.exitRule();
  }
}
