package dev.cpwl.parser.syntax;

import dev.cpwl.grammar.CpwlBaseListener;
import dev.cpwl.grammar.CpwlParser;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Problems;
import dev.cpwl.parser.input.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/**
 * Builds expressions while they are parsed, so that ANTLR's tree, at ten times the size, never
 * exists. A rule's context holds only its own tokens. Its operands wait on a stack, where they are
 * the ones that start inside the rule's text.
 */
final class ExprBuilder extends CpwlBaseListener {
  /** A comma after a whole number, where it could separate thousands or be a decimal mark. */
  private static final Pattern COMMA_IN_NUMBER =
      Pattern.compile(
          "(?<=[^\\w.]\\d[\\d_]{0,20})(?<!\\d[eE][-+]\\d{1,4}),(?=\\d{3}\\b|\\d++(?!\\.))");

  private final Tokens tokens;
  private final Problems problems;
  private final Consumer<Expr.Name> uses;
  private final List<Expr> operands = new ArrayList<>();
  private final List<Expr.Case> cases = new ArrayList<>();

  ExprBuilder(Tokens tokens, Problems problems, Consumer<Expr.Name> uses) {
    this.tokens = tokens;
    this.problems = problems;
    this.uses = uses;
  }

  /** Takes the expression that was finished last. */
  Expr pop() {
    return operands.remove(operands.size() - 1);
  }

  @Override
  public void exitExpression(CpwlParser.ExpressionContext rule) {
    if (hasTokens(rule)) {
      operands.add(new Expr.Junction(span(rule), false, operandsOf(rule)));
    }
  }

  @Override
  public void exitConjunction(CpwlParser.ConjunctionContext rule) {
    if (hasTokens(rule)) {
      operands.add(new Expr.Junction(span(rule), true, operandsOf(rule)));
    }
  }

  @Override
  public void exitNegation(CpwlParser.NegationContext rule) {
    if (hasTokens(rule)) {
      operands.add(new Expr.Not(span(rule), rule.getChildCount(), pop()));
    }
  }

  @Override
  public void exitComparison(CpwlParser.ComparisonContext rule) {
    if (hasTokens(rule)) {
      List<Expr.Relation> relations =
          IntStream.range(0, rule.getChildCount()).mapToObj(i -> relation(token(rule, i))).toList();
      operands.add(new Expr.Comparison(span(rule), operandsOf(rule), relations));
    }
  }

  private static Expr.Relation relation(Token token) {
    return switch (token.getType()) {
      case CpwlParser.LESS -> Expr.Relation.LESS;
      case CpwlParser.AT_MOST -> Expr.Relation.AT_MOST;
      case CpwlParser.AT_LEAST -> Expr.Relation.AT_LEAST;
      case CpwlParser.GREATER -> Expr.Relation.GREATER;
      default -> Expr.Relation.EQUAL;
    };
  }

  @Override
  public void exitSum(CpwlParser.SumContext rule) {
    if (hasTokens(rule)) {
      operands.add(new Expr.Sum(span(rule), chain(rule, CpwlParser.MINUS)));
    }
  }

  @Override
  public void exitProduct(CpwlParser.ProductContext rule) {
    if (hasTokens(rule)) {
      operands.add(new Expr.Product(span(rule), chain(rule, CpwlParser.OVER)));
    }
  }

  private List<Expr.Operand> chain(ParserRuleContext rule, int inverse) {
    List<Expr> values = operandsOf(rule);
    return IntStream.range(0, values.size())
        .mapToObj(
            i -> new Expr.Operand(values.get(i), i > 0 && token(rule, i - 1).getType() == inverse))
        .toList();
  }

  @Override
  public void exitFactor(CpwlParser.FactorContext rule) {
    boolean negated = false;
    for (int i = 0; i < rule.getChildCount(); i++) {
      Token token = token(rule, i);
      switch (token.getType()) {
        case CpwlParser.MINUS -> negated = !negated;
        case CpwlParser.STRING -> operands.add(tokens.text(token));
        case CpwlParser.UNDEFINED -> operands.add(new Expr.Undefined(tokens.span(token)));
        case CpwlParser.NUMBER, CpwlParser.PERCENTAGE -> {
          Expr number = new Expr.Literal(tokens.span(token), negated);
          operands.add(token.equals(rule.stop) ? number : scaled(rule, number, pop()));
          return;
        }
        default -> {}
      }
    }
    if (negated) {
      operands.add(new Expr.Sum(span(rule), List.of(new Expr.Operand(pop(), true))));
    }
  }

  /** {@code 2x}. After a {@code /}, readers disagree on whether x is above or below the line. */
  private Expr scaled(CpwlParser.FactorContext rule, Expr number, Expr value) {
    ParserRuleContext product = rule.getParent();
    if (hasTokens(product)
        && token(product, product.getChildCount() - 1).getType() == CpwlParser.OVER) {
      Span whole = tokens.span(product.start, rule.stop);
      String fraction = new Span(whole.source(), whole.start(), number.span().end()).text();
      String rest = new Span(whole.source(), number.span().end(), whole.end()).text().strip();
      String remedy = "write (" + Words.shorten(fraction) + ")*" + Words.shorten(rest);
      problems.add(
          Diagnostic.error(
                  Code.AMBIGUOUS,
                  whole,
                  Words.quote(whole.text())
                      + " is ambiguous: it may multiply or divide by "
                      + Words.shorten(rest))
              .withRemedy(
                  remedy
                      + (fraction.startsWith("1/")
                          ? " or " + Words.shorten(rest + fraction.substring(1))
                          : ", or put the whole divisor in parentheses")));
      return number;
    }
    return new Expr.Product(
        span(rule), List.of(new Expr.Operand(number, false), new Expr.Operand(value, false)));
  }

  @Override
  public void exitSelector(CpwlParser.SelectorContext rule) {
    Span span = tokens.span(rule.getParent().start, rule.stop);
    Expr selected = pop();
    Expr target = pop();
    if (rule.DOT() == null) {
      operands.add(new Expr.Index(span, target, selected));
    } else if (selected instanceof Expr.Call call) {
      operands.add(new Expr.Call(span, Optional.of(target), call.function(), call.arguments()));
    } else {
      operands.add(new Expr.Member(span, target, (Expr.Name) selected));
    }
  }

  @Override
  public void exitReference(CpwlParser.ReferenceContext rule) {
    Expr.Name name = tokens.name(rule.start);
    if (!(rule.getParent() instanceof CpwlParser.SelectorContext)) {
      uses.accept(name);
    }
    warnOfCommaInNumber(rule);
    boolean called = rule.getChildCount() > 1;
    operands.add(
        called ? new Expr.Call(span(rule), Optional.empty(), name, operandsOf(rule)) : name);
  }

  @Override
  public void exitItem(CpwlParser.ItemContext rule) {
    if (hasTokens(rule)) {
      operands.add(new Expr.Labelled(span(rule), tokens.name(rule.start), pop()));
    }
  }

  @Override
  public void exitVector(CpwlParser.VectorContext rule) {
    warnOfCommaInNumber(rule);
    operands.add(new Expr.Vector(span(rule), operandsOf(rule)));
  }

  /**
   * {@code max(x - 11,600, 0)} and {@code min(0,25 * x, 50)} are well formed, but their spacing
   * shows that one number was meant.
   */
  private void warnOfCommaInNumber(ParserRuleContext list) {
    Optional<Span> tight = Optional.empty();
    boolean spaced = false;
    for (TerminalNode node : list.getTokens(CpwlParser.COMMA)) {
      Span comma = tokens.span(node.getSymbol());
      String text = comma.source().text();
      if (text.startsWith(" ", comma.end())) {
        spaced = true;
      } else if (tight.isEmpty()
          && COMMA_IN_NUMBER
              .matcher(text)
              .useTransparentBounds(true)
              .region(comma.start(), comma.end())
              .matches()) {
        tight = Optional.of(comma);
      }
    }
    if (spaced && tight.isPresent()) {
      problems.add(
          Diagnostic.warning(Code.AMBIGUOUS, tight.get(), "this comma separates two items")
              .withRemedy("put a space after it, or write one number as in 11_600 or 0.25"));
    }
  }

  @Override
  public void exitArm(CpwlParser.ArmContext rule) {
    Expr value = pop();
    Optional<Expr> condition = rule.OTHERWISE() == null ? Optional.of(pop()) : Optional.empty();
    cases.add(new Expr.Case(span(rule), condition, value));
  }

  @Override
  public void exitPiecewise(CpwlParser.PiecewiseContext rule) {
    operands.add(new Expr.Piecewise(tokens.span(rule.start), take(cases, Expr.Case::span, rule)));
  }

  private List<Expr> operandsOf(ParserRuleContext rule) {
    return take(operands, Expr::span, rule);
  }

  /** Takes from a stack all that starts inside a rule's text. */
  private static <T> List<T> take(List<T> stack, Function<T, Span> span, ParserRuleContext rule) {
    int from = stack.size();
    while (from > 0 && span.apply(stack.get(from - 1)).start() >= rule.start.getStartIndex()) {
      from--;
    }
    List<T> top = stack.subList(from, stack.size());
    List<T> taken = List.copyOf(top);
    top.clear();
    return taken;
  }

  private static boolean hasTokens(ParserRuleContext rule) {
    return rule.getChildCount() > 0;
  }

  private static Token token(ParserRuleContext rule, int index) {
    return ((TerminalNode) rule.getChild(index)).getSymbol();
  }

  private Span span(ParserRuleContext rule) {
    return tokens.span(rule.start, rule.stop);
  }
}
