package dev.cpwl.parser.syntax;

import dev.cpwl.grammar.CpwlParser;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.tree.TerminalNode;

/** The place where the parser is stuck, and what it needed there, in the user's words. */
final class SyntaxError {
  /** How much text on each side of the place is searched for the pattern of a hint. */
  private static final int CONTEXT = 200;

  private static final String FUNCTION = "as in: function f(x, y) = max(x, y);";
  private static final String IMPORT =
      "as in: import \"rules.cpwl\" as rules; or: import \"rules.cpwl\" as old with (RATE = 18%);";
  private static final String CASES = "as in: piecewise { x < 0 -> 0; otherwise -> x; }";

  private final Tokens tokens;
  private final ParserRuleContext rule;
  private final IntervalSet expected;
  private final Token found;
  private final Token previous;

  SyntaxError(Tokens tokens, Parser parser) {
    this.tokens = tokens;
    this.rule = parser.getContext();
    this.expected = parser.getExpectedTokens();
    this.found = parser.getCurrentToken();
    this.previous = Objects.requireNonNullElse(parser.getInputStream().LT(-1), found);
  }

  static boolean isDeclarationWord(Token token) {
    return switch (token.getType()) {
      case CpwlParser.PACKAGE, CpwlParser.CONST, CpwlParser.FUNCTION, CpwlParser.PRIVATE -> true;
      case CpwlParser.IMPORT, CpwlParser.INLINE, CpwlParser.ASSERT -> true;
      default -> false;
    };
  }

  static boolean isStatementWord(Token token) {
    return switch (token.getType()) {
      case CpwlParser.DOMAIN, CpwlParser.TOLERANCE, CpwlParser.CRACKS -> true;
      case CpwlParser.LET, CpwlParser.RETURN -> true;
      default -> false;
    };
  }

  /** The token that does not fit; at the end of the file, the place just after the last one. */
  Span span() {
    return found.getType() == Token.EOF ? afterPrevious() : tokens.span(found);
  }

  /** The name of the grammar rule that is stuck. */
  String rule() {
    return CpwlParser.ruleNames[rule.getRuleIndex()];
  }

  /** The line's text up to the token. */
  String before() {
    int start = found.getStartIndex();
    String text = source().text().substring(Math.max(0, start - CONTEXT), start);
    return text.substring(Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1);
  }

  /** The line's text from the token on. */
  String after() {
    String text = source().text();
    int start = found.getStartIndex();
    return text.substring(start, Math.min(text.length(), start + CONTEXT))
        .lines()
        .findFirst()
        .orElse("");
  }

  Diagnostic describe() {
    if (found.getType() == CpwlParser.STRAY) {
      int stray = found.getText().codePointAt(0);
      return error(span(), "unexpected character " + character(stray), "remove it");
    }
    if (isMisusedWord()) {
      return error(
          span(),
          Words.quote(found.getText()) + " is a reserved word",
          "choose another name, such as " + found.getText() + "_");
    }
    return switch (rule.getRuleIndex()) {
      case CpwlParser.RULE_declaration ->
          rule.start.equals(found)
              ? expected("'function' or 'const'", "declare a function " + FUNCTION)
              : unfinished();
      case CpwlParser.RULE_packageName, CpwlParser.RULE_word ->
          expected("a name", "name a Java package, as in: package com.acme.pricing;");
      case CpwlParser.RULE_importing, CpwlParser.RULE_replacement ->
          expected(wanted(), "write it " + IMPORT);
      case CpwlParser.RULE_assertion ->
          expected("a condition", "write it as in: assert forall (x) x >= 0 -> f(x) <= x;");
      case CpwlParser.RULE_constant -> expected(wanted(), "write it as in: const RATE = 0.12;");
      case CpwlParser.RULE_function, CpwlParser.RULE_parameters, CpwlParser.RULE_parameter ->
          expected(wanted(), "write it " + FUNCTION);
      case CpwlParser.RULE_block ->
          endsDeclaration()
              ? unclosed("{", "}")
              : expected(
                  "'let', 'domain', 'tolerance', 'cracks' or 'return'",
                  "write the body as in: { let y = 2x; return y; }");
      case CpwlParser.RULE_statement ->
          expected.contains(CpwlParser.SEMICOLON)
              ? unfinished()
              : expected(wanted(), "write it as in: let y = 2x;");
      case CpwlParser.RULE_lone -> inLone();
      case CpwlParser.RULE_piecewise -> inPiecewise();
      case CpwlParser.RULE_arm -> inCase();
      case CpwlParser.RULE_vector, CpwlParser.RULE_selector -> inBrackets("[", "]");
      case CpwlParser.RULE_reference ->
          expected.contains(CpwlParser.NAME)
              ? expected("a name after '.'", "write it as in: rules.RATE or payslip(pay).net")
              : inBrackets("(", ")");
      case CpwlParser.RULE_scalable -> inBrackets("(", ")");
      default ->
          expected(
              previous.equals(found)
                  ? "a value"
                  : "a value after " + Words.quote(previous.getText()),
              "write a number, a name, a call or a vector such as [1, 2]");
    };
  }

  private boolean isMisusedWord() {
    return (expected.contains(CpwlParser.NAME) || rule instanceof CpwlParser.ParametersContext)
        && found.getType() != CpwlParser.NAME
        && found.getText().matches("[a-z]+")
        && !tokens.breaksLine(previous, found)
        && (rule.getRuleIndex() <= CpwlParser.RULE_statement
            || found.getType() == CpwlParser.DOMAIN
            || found.getType() == CpwlParser.TOLERANCE);
  }

  private Diagnostic inLone() {
    if (found.getType() == CpwlParser.CLOSE_PAREN || found.getType() == CpwlParser.CLOSE_BRACKET) {
      return unfinished();
    }
    return startsValue() && previous.getType() != CpwlParser.SEMICOLON
        ? noOperator()
        : expected("the end of the text", "write one value, or conditions joined by 'and'");
  }

  private Diagnostic inPiecewise() {
    if (expected.contains(CpwlParser.OPEN_BRACE)) {
      return expected("'{'", "put the cases in braces, " + CASES);
    }
    return endsDeclaration() || isStatementWord(found)
        ? unclosed("{", "}")
        : expected("a case", "write the cases " + CASES);
  }

  private Diagnostic inCase() {
    if (expected.contains(CpwlParser.ARROW)) {
      return startsValue() && previous.getType() != CpwlParser.OTHERWISE
          ? expected("'->' or an operator", "write the cases " + CASES)
          : expected("'->'", "write the cases " + CASES);
    }
    return found.getType() == CpwlParser.ARROW
        ? error(span(), "a ';' is missing before this case", "end each case with ';', " + CASES)
        : unfinished();
  }

  private Diagnostic inBrackets(String open, String close) {
    return startsValue() ? noOperator() : unclosed(open, close);
  }

  /** A whole value has been read, and what follows neither continues nor ends it. */
  private Diagnostic unfinished() {
    if (found.getType() == CpwlParser.CLOSE_PAREN || found.getType() == CpwlParser.CLOSE_BRACKET) {
      return error(
          span(),
          Words.quote(found.getText()) + " closes nothing",
          "remove it, or add the bracket that it should close");
    }
    if (endsDeclaration()
        || isStatementWord(found)
        || found.getType() == CpwlParser.OTHERWISE
        || tokens.breaksLine(previous, found)) {
      return error(
          afterPrevious(),
          "a ';' is missing",
          "write ';' after " + Words.quote(previous.getText()));
    }
    return startsValue() ? noOperator() : expected("';' or an operator", "end the line with ';'");
  }

  private Diagnostic noOperator() {
    return error(
        span(),
        "an operator is missing between " + Words.quote(previous.getText()) + " and " + name(found),
        "write '*' to multiply, or ',' between the items of a list");
  }

  private Diagnostic unclosed(String open, String close) {
    Span opening =
        rule.children.stream()
            .map(child -> ((TerminalNode) child).getSymbol())
            .filter(token -> token.getText().equals(open))
            .reduce((earlier, later) -> later)
            .map(tokens::span)
            .orElseThrow();
    return error(
        afterPrevious(),
        "a '" + close + "' is missing before " + name(found),
        "close the '" + open + "' on line " + opening.line() + ", column " + opening.column());
  }

  private Diagnostic expected(String what, String remedy) {
    return error(span(), "expected " + what + ", not " + name(found), remedy);
  }

  private String wanted() {
    return expected.toList().stream()
        .map(SyntaxError::describe)
        .collect(Collectors.joining(" or "));
  }

  private static String describe(int type) {
    return switch (type) {
      case CpwlParser.NAME -> "a name";
      case CpwlParser.STRING -> "a file's name in quotes";
      case CpwlParser.AS -> "'as' and a name";
      default -> CpwlParser.VOCABULARY.getDisplayName(type);
    };
  }

  private boolean endsDeclaration() {
    return found.getType() == Token.EOF || isDeclarationWord(found);
  }

  private boolean startsValue() {
    return switch (found.getType()) {
      case CpwlParser.NAME, CpwlParser.NUMBER, CpwlParser.STRING, CpwlParser.PIECEWISE -> true;
      case CpwlParser.PERCENTAGE, CpwlParser.OPEN_PAREN, CpwlParser.OPEN_BRACKET -> true;
      default -> false;
    };
  }

  private Span afterPrevious() {
    int end = previous.getStopIndex() + 1;
    return new Span(source(), end, end);
  }

  private Source source() {
    return tokens.span(found).source();
  }

  private static String name(Token token) {
    if (token.getType() == Token.EOF) {
      return "the end of the file";
    }
    boolean implied = token.getStopIndex() < token.getStartIndex();
    return implied ? "the end of the block" : Words.quote(token.getText());
  }

  private static String character(int codePoint) {
    return codePoint > ' ' && codePoint <= '~'
        ? "'" + Character.toString(codePoint) + "'"
        : String.format(Locale.ROOT, "U+%04X", codePoint);
  }

  private static Diagnostic error(Span span, String message, String remedy) {
    return Diagnostic.error(Code.SYNTAX, span, message).withRemedy(remedy);
  }
}
