package dev.cpwl.parser.syntax;

import dev.cpwl.grammar.CpwlLexer;
import dev.cpwl.grammar.CpwlParser;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * The lexer, with optional punctuation made regular so that the grammar stays LL(1): a {@code ;} is
 * put in where it was left out next to a closing brace, and a {@code ,} before {@code ]} is
 * dropped. A name and a {@code :} at the start of a list's item become one token, and a word that
 * is not reserved, such as {@code import}, becomes a keyword where no name could stand.
 */
final class Tokens extends CpwlLexer {
  private final Source source;
  private final Deque<Token> ahead = new ArrayDeque<>();
  private final Map<Integer, String> docs = new HashMap<>();

  /** For each open brace, innermost first: whether the case being read has had its arrow. */
  private final Deque<Boolean> pastArrow = new ArrayDeque<>();

  /** For each open brace, innermost first: whether it holds statements rather than cases. */
  private final Deque<Boolean> holdsStatements = new ArrayDeque<>();

  /** The type of the token that the text is taken to follow. */
  private final int opening;

  private @Nullable Token last;
  private int beforeLast = EOF;
  private long count;

  /** The tokens of a whole file. */
  Tokens(Source source) {
    this(source, SEMICOLON);
  }

  private Tokens(Source source, int opening) {
    super(new TextStream(source));
    this.source = source;
    this.opening = opening;
  }

  /** The tokens of a text that is one value, so that its first word starts no declaration. */
  static Tokens ofValue(Source source) {
    return new Tokens(source, ASSIGN);
  }

  /** The number of tokens read so far. */
  long count() {
    return count;
  }

  /** The doc comment before the first token of a function, without its stars; empty for none. */
  String docBefore(Token token) {
    return docs.getOrDefault(token.getStartIndex(), "")
        .lines()
        .map(line -> line.replaceFirst("^\\h*\\*+\\h?", "").stripTrailing())
        .collect(Collectors.joining("\n"))
        .strip();
  }

  Span span(Token token) {
    return span(token, token);
  }

  Span span(Token first, Token last) {
    return new Span(source, first.getStartIndex(), last.getStopIndex() + 1);
  }

  Expr.Name name(Token token) {
    return new Expr.Name(span(token), Normalizer.normalize(token.getText(), Normalizer.Form.NFC));
  }

  Expr.Text text(Token token) {
    String quoted = token.getText();
    return new Expr.Text(span(token), quoted.substring(1, quoted.length() - 1));
  }

  /** Whether a line ends between two tokens. */
  boolean breaksLine(Token before, Token after) {
    return IntStream.range(before.getStopIndex() + 1, after.getStartIndex())
        .map(source.text()::charAt)
        .anyMatch(c -> c == '\n' || c == '\r');
  }

  @Override
  public Token nextToken() {
    Budget.UNLIMITED.check();
    int before = last == null ? opening : last.getType();
    if (last != null && lacksSemicolon(last.getType(), peek().getType())) {
      CommonToken implied = new CommonToken(SEMICOLON, ";");
      implied.setStartIndex(last.getStopIndex() + 1);
      implied.setStopIndex(last.getStopIndex());
      last = implied;
    } else {
      last = take();
      if (last.getType() == COMMA && peek().getType() == CLOSE_BRACKET) {
        last = take();
      }
    }
    if (last.getType() == NAME) {
      ((CommonToken) last).setType(typeOfName(last.getText(), before));
    }
    if (last.getType() == CpwlParser.LABEL) {
      take();
    }
    track(before, last.getType());
    return last;
  }

  /** The part that a name plays between its neighbours. */
  private int typeOfName(String name, int before) {
    int after = peek().getType();
    if (after == STRAY && peek().getText().equals(":")) {
      if (before == OPEN_PAREN || before == OPEN_BRACKET || before == COMMA) {
        return CpwlParser.LABEL;
      }
    }
    boolean declares = before == SEMICOLON && holdsStatements.isEmpty() && after != ASSIGN;
    return switch (name) {
      case "cracks" -> startsStatement(before) ? CpwlParser.CRACKS : NAME;
      case "import" ->
          declares || (after == STRING && holdsStatements.isEmpty()) ? CpwlParser.IMPORT : NAME;
      case "as" -> before == STRING ? CpwlParser.AS : NAME;
      case "with" -> beforeLast == CpwlParser.AS ? CpwlParser.WITH : NAME;
      case "inline" -> declares ? CpwlParser.INLINE : NAME;
      case "assert" -> declares ? CpwlParser.ASSERT : NAME;
      case "forall" ->
          before == CpwlParser.ASSERT && (after == OPEN_PAREN || after == NAME)
              ? CpwlParser.FORALL
              : NAME;
      default -> NAME;
    };
  }

  private boolean startsStatement(int before) {
    return (before == OPEN_BRACE || before == SEMICOLON)
        && Boolean.TRUE.equals(holdsStatements.peek());
  }

  private void track(int before, int type) {
    beforeLast = before;
    if (type == OPEN_BRACE) {
      holdsStatements.push(before == CLOSE_PAREN);
    } else if (type == CLOSE_BRACE) {
      holdsStatements.poll();
    }
    if (type == CLOSE_BRACE || type == ARROW || type == SEMICOLON) {
      pastArrow.poll();
    }
    if (type == OPEN_BRACE || type == ARROW || type == SEMICOLON) {
      pastArrow.push(type == ARROW);
    }
  }

  private boolean lacksSemicolon(int before, int after) {
    if (after == CLOSE_BRACE) {
      return before != SEMICOLON && before != OPEN_BRACE;
    }
    return before == CLOSE_BRACE
        && switch (after) {
          case PLUS, MINUS, OPEN_BRACKET -> caseFollows();
          case TIMES, OVER, LESS, AT_MOST, EQUAL, AT_LEAST, GREATER, AND, OR, ARROW -> false;
          case CLOSE_PAREN, CLOSE_BRACKET, COMMA, SEMICOLON, DOT -> false;
          default -> true;
        };
  }

  /**
   * Whether a token that could continue a value starts the next case instead, as in {@code -1 < x
   * -> 0}. It does if this case has had its arrow, and another comes before the case could end.
   */
  private boolean caseFollows() {
    int depth = 0;
    for (Token token = peek(); ; token = readAhead()) {
      switch (token.getType()) {
        case OPEN_PAREN, OPEN_BRACKET -> depth++;
        case CLOSE_PAREN, CLOSE_BRACKET -> depth--;
        case ARROW -> {
          return Boolean.TRUE.equals(pastArrow.peek());
        }
        case SEMICOLON, OPEN_BRACE, CLOSE_BRACE, EOF -> depth = Integer.MIN_VALUE;
        default -> {}
      }
      if (depth < 0) {
        return false;
      }
    }
  }

  private Token peek() {
    return ahead.isEmpty() ? readAhead() : ahead.getFirst();
  }

  private Token take() {
    return ahead.isEmpty() ? read() : ahead.removeFirst();
  }

  private Token readAhead() {
    ahead.addLast(read());
    return ahead.getLast();
  }

  /** The next token that is not a comment; a comment that lacks its end is a stray token. */
  private Token read() {
    String doc = "";
    Token token = super.nextToken();
    for (; token.getType() == BLOCK_COMMENT; token = super.nextToken()) {
      String text = token.getText();
      if (text.length() < "/**/".length() || !text.endsWith("*/")) {
        CommonToken unclosed = new CommonToken(token);
        unclosed.setType(STRAY);
        return unclosed;
      }
      if (text.startsWith("/**") && !text.equals("/**/")) {
        doc = text.substring("/**".length(), text.length() - "*/".length());
      }
    }
    if (!doc.isEmpty()) {
      docs.put(token.getStartIndex(), doc);
    }
    count++;
    return token;
  }
}
