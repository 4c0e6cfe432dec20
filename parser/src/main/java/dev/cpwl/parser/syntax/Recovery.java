package dev.cpwl.parser.syntax;

import dev.cpwl.grammar.CpwlBaseListener;
import dev.cpwl.grammar.CpwlParser;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.parser.input.Problems;
import java.util.Optional;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/**
 * Reports a syntax error once, and resumes at the next case, statement or declaration. ANTLR's own
 * strategy guesses at repairs, and a wrong guess turns one mistake into several messages.
 */
final class Recovery extends DefaultErrorStrategy {
  private final Tokens tokens;
  private final Problems problems;
  private @Nullable RecognitionException reported;
  private boolean resumable;

  Recovery(Tokens tokens, Problems problems) {
    this.tokens = tokens;
    this.problems = problems;
  }

  @Override
  public void sync(Parser parser) {}

  @Override
  public Token recoverInline(Parser parser) {
    throw new InputMismatchException(parser);
  }

  @Override
  public void reportError(Parser parser, RecognitionException error) {
    if (!error.equals(reported)) {
      reported = error;
      stopBuilding(parser);
      SyntaxError mistake = new SyntaxError(tokens, parser);
      Optional<Diagnostic> hint = SyntaxHints.explain(mistake);
      // Text in another language's style usually goes on that way to the end of the declaration.
      resumable = hint.isEmpty();
      problems.add(hint.orElseGet(mistake::describe));
    }
  }

  /** Takes away the builder. ANTLR keeps a rule's tokens only while something listens. */
  static void stopBuilding(Parser parser) {
    parser.removeParseListeners();
    parser.addParseListener(new CpwlBaseListener());
  }

  /** Each rule that is open calls this in turn, innermost first, until one does not throw. */
  @Override
  public void recover(Parser parser, RecognitionException error) {
    int rule = parser.getContext().getRuleIndex();
    if (rule == CpwlParser.RULE_arm || rule == CpwlParser.RULE_statement) {
      resumable = resumable && skipLine(parser.getInputStream(), rule == CpwlParser.RULE_statement);
      if (resumable) {
        return;
      }
    }
    resumable &= rule != CpwlParser.RULE_piecewise;
    throw error;
  }

  /** Skips the rest of a case or statement, and says whether its block goes on. */
  private boolean skipLine(TokenStream input, boolean statement) {
    int braces = 0;
    while (!startsDeclaration(input)) {
      Token token = input.LT(1);
      if (braces == 0 && token.getType() == CpwlParser.CLOSE_BRACE) {
        return true;
      }
      if (SyntaxError.isStatementWord(token) && startsLine(input)) {
        return statement && braces == 0;
      }
      braces += token.getType() == CpwlParser.OPEN_BRACE ? 1 : 0;
      braces -= token.getType() == CpwlParser.CLOSE_BRACE ? 1 : 0;
      input.consume();
      if (braces == 0
          && token.getType() == CpwlParser.SEMICOLON
          && tokens.breaksLine(token, input.LT(1))) {
        return true;
      }
    }
    return false;
  }

  /** Skips to the declaration after the one that began with {@code first}. */
  void skipDeclaration(TokenStream input, Token first) {
    while (input.LT(1).equals(first) || !startsDeclaration(input)) {
      input.consume();
    }
  }

  private boolean startsDeclaration(TokenStream input) {
    return input.LA(1) == Token.EOF
        || (SyntaxError.isDeclarationWord(input.LT(1)) && startsLine(input));
  }

  private boolean startsLine(TokenStream input) {
    Token before = input.LT(-1);
    return before.getType() == CpwlParser.SEMICOLON || tokens.breaksLine(before, input.LT(1));
  }
}
