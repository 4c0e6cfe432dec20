package dev.cpwl.exchange.vnnlib;

import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word, or a list in parentheses, of an SMT-LIB text.
 *
 * @param items empty for a word; a list starts with a word, which is its operator
 */
record SExpression(Span span, List<SExpression> items) {
  /** Well below the language's limit on nested conditions, so that the assertion is within it. */
  private static final int MAX_DEPTH = 50;

  private static final Pattern TOKEN = Pattern.compile(";[^\\r\\n]*+|[()]|[^\\s();\\uFEFF]++");

  /** A list whose end has not been read yet. */
  private record Open(int start, List<SExpression> items) {}

  /** The expressions of a text, without its comments. */
  static List<SExpression> read(Source source) {
    Deque<Open> open = new ArrayDeque<>(List.of(new Open(0, new ArrayList<>())));
    for (Matcher token = TOKEN.matcher(source.text()); token.find(); ) {
      Budget.UNLIMITED.check();
      SExpression word = new SExpression(new Span(source, token.start(), token.end()), List.of());
      char first = source.text().charAt(token.start());
      if (first == '(') {
        if (open.size() > MAX_DEPTH) {
          throw word.error(Code.INPUT_LIMIT, "lists are nested more than " + MAX_DEPTH + " deep");
        }
        open.push(new Open(token.start(), new ArrayList<>()));
      } else if (first == ')') {
        if (open.size() == 1) {
          throw word.malformed("this ')' closes nothing");
        }
        Open list = open.pop();
        Span span = new Span(source, list.start, token.end());
        open.getFirst().items.add(new SExpression(span, List.copyOf(list.items)));
      } else if (first != ';') {
        open.getFirst().items.add(word);
      }
    }
    Open last = open.pop();
    if (!open.isEmpty()) {
      throw new SExpression(new Span(source, last.start, last.start + 1), List.of())
          .malformed("this '(' is never closed");
    }
    return last.items;
  }

  boolean isWord() {
    return items.isEmpty();
  }

  /** The word itself, or a list's first word. */
  String operator() {
    return (isWord() ? this : items.get(0)).span.text();
  }

  /** A list's items after its operator, of which there must be enough. */
  List<SExpression> operands(int fewest) {
    if (items.size() <= fewest) {
      throw malformed(ModelFile.quote(operator()) + " has too few operands");
    }
    return items.subList(1, items.size());
  }

  CpwlException malformed(String message) {
    return error(Code.MODEL_FILE, message);
  }

  /** The refusal of this by its operator's name, with a note on what may stand in its place. */
  CpwlException unsupported(String supported) {
    return new CpwlException(
        Diagnostic.error(
                Code.UNSUPPORTED_OPERATOR,
                span,
                ModelFile.quote(operator()) + " is not supported here")
            .withNote(supported));
  }

  CpwlException error(Code code, String message) {
    return new CpwlException(Diagnostic.error(code, span, message));
  }
}
