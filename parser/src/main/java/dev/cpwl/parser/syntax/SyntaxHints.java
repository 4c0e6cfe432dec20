package dev.cpwl.parser.syntax;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Messages for the syntax errors that users of Python, MATLAB, C and spreadsheets often make. Each
 * hint has a pattern for the line with the error, in which {@code @@} marks the token that does not
 * fit. The first match wins.
 */
final class SyntaxHints {
  private static final String CASES = "write: piecewise { x < 0 -> 0; otherwise -> x; }";
  private static final String FUNCTION = "write: function f(x) = max(x, 0);";
  private static final String ASSERTION = "write: assert forall (x) x >= 0 -> f(x) <= x;";
  private static final String COMMA = "a number has no comma in it";
  private static final String NO_COMMA = "write 0.5 with a point, and 11_600 to group digits";
  private static final String ANYWHERE = ".*";

  private static final List<Hint> KNOWN =
      List.of(
          hint("@@/\\*", "this comment has no end", "close it with */"),
          hint("@@\"[^\"]*$", "this text has no closing quote", "end it with \" on the same line"),
          hint(
              "@@['\u2018\u2019\u201C\u201D\u201E].*['\u2018\u2019\u201C\u201D]",
              "text goes in straight double quotes",
              "write: column(\"data.csv\", \"x\")"),
          hint(
              "@@\\x{0}|@@\\x{FFFD}",
              "the file is not UTF-8 text", "save it with the encoding UTF-8"),
          new Hint(
              ANYWHERE,
              "@@(\\^|[\u00B2\u00B3\u00B9\u2070-\u2079])|\\*@@\\*",
              Code.NOT_LINEAR,
              "powers are not linear",
              "write a constant out, as in 1e-3 or 2 * 2; approximate a curve with"
                  + " interpolate(x, xs, ys)"),
          hint(
              "@@(if|else|elif|elseif|then|switch|case|when)\\b|\\b(if|else|elif)\\b[^;]*@@",
              "there is no if or else",
              CASES),
          hint("@@\\?", "there is no '? :' operator", CASES),
          hint(
              "@@(for|while)\\b|\\b(for|while) *@@",
              "there are no loops",
              "work on whole vectors, as in: sum(abs(x))"),
          hint("@@\\|[^|<>=]+\\|", "there are no bars for an absolute value", "write: abs(x)"),
          hint("@@[&|]", "a single '&' or '|' does not join conditions", "write 'and' or 'or'"),
          hint(
              "@@(AND|OR|And|Or)\\b|\\b(AND|OR|NOT|And|Or|Not) +@@",
              "words are written in lower case",
              "write 'and', 'or' and 'not'"),
          within(
              "statement",
              "\\bdomain\\b[^;]*\\D@@,|\\bdomain\\b[^;]*@@, ",
              "a comma does not join conditions",
              "write: domain x >= 0 and y >= 0;"),
          hint(
              "\\b(max|min|abs|relu|clamp|sum|dot)( +@@\\w|\\[[^\\[\\]]*@@,)",
              "a function's arguments go in parentheses",
              "write: max(x, 0)"),
          within(
              "reference",
              ", *decimal *@@=",
              "a ':' follows the name of this argument",
              "write: decimal: \",\""),
          within(
              "reference",
              "[(,] *\\w+ *@@=",
              "arguments have no names",
              "give them in order, as in: clamp(x, 0, 1)"),
          within(
              "replacement",
              "@@\\w+ *:",
              "'=' gives a constant its new value",
              "write: with (RATE = 18%)"),
          within(
              "vector",
              "[\\[,] *\\w+ *@@=",
              "a ':' follows an element's name",
              "write: [tax: t, net: pay - t]"),
          within(
              "factor",
              "[\\[,] *@@[a-z]+ *:",
              "a reserved word cannot name an element",
              "choose another name, or put '_' after it"),
          within(
              "factor",
              "\\) *= *@@(let|return|domain|tolerance|cracks) +[\\w(\\[-]",
              "statements go in braces, with no '=' before them",
              "write: function f(x) { let y = 2x; return y; }"),
          hint(
              "\\bassert\\b[^;]*@@(=>|==>)|\\bassert\\b[^;]*==@@>",
              "'->' stands between a premise and what follows from it",
              ASSERTION),
          within(
              "declaration", "\\bassert\\b[^;]*@@=", "a single '=' does not compare", "write '=='"),
          within(
              "declaration",
              "\\bassert\\b[^;]*@@(->|\\u2192)",
              "an assertion has at most one premise, and only after 'forall'",
              ASSERTION),
          hint("\\bforall +@@\\w", "the variables of 'forall' go in parentheses", ASSERTION),
          hint(
              "\\bforall *\\([^()]*\\) *@@[:.,]",
              "the condition follows the variables directly",
              ASSERTION),
          hint(
              "\\bassert +(exists|for +all|ForAll|forAll) *(\\([^()]*\\) *)?@@",
              "the only quantifier is 'forall'",
              ASSERTION),
          hint("@@=<", "'=<' is not a comparison", "write '<='"),
          hint("@@=>", "'=>' is not an operator", "write '>=' to compare, or '->' before a value"),
          hint("[<>] +@@=", "a comparison has no space in it", "write '<=' or '>='"),
          hint("@@(!=|~=|\u2260)|<@@>", "there is no 'not equal'", "write: x < 0 or x > 0"),
          within("declaration|statement|arm|lone", "\\d@@,\\d", COMMA, NO_COMMA),
          within("scalable|selector", "\\([^\\[\\]]*\\d@@,\\d", COMMA, NO_COMMA),
          within("arm", "@@=.*(->|\u2192)", "a single '=' does not compare", "write '=='"),
          within("arm", "@@[:=,]", "a case is 'condition -> value;'", CASES),
          hint("@@[\u2010-\u2015]", "this dash is not a minus sign", "write '-'"),
          hint("@@\u00F7", "this sign does not divide", "write '/'"),
          hint("(^|;) *@@%", "a comment does not start with '%'", "start it with // or #"),
          hint(
              "@@%|\\d\\h*%\\h*@@[\\w(]",
              "'%' only ends a percentage, and there are no remainders",
              "write: 20% * x, or rate / 100"),
          hint("@@[$\u20AC\u00A3]", "a number has no currency sign", "write the number alone"),
          hint("\\.@@[*/]", "there is no '.*' or './'", "write '*' or '/', which work on vectors"),
          hint("@@\\.\\.\\.|\\.@@\\.\\.|@@\\\\ *$", "a line needs no mark to go on", "remove it"),
          within(
              "factor",
              "\\) *= *@@\\{",
              "a body in braces has no '=' before it",
              "write: function f(x) { return 2x; }"),
          within(
              "factor",
              "@@\\{",
              "braces do not hold a value",
              "write a vector as [1, 2], and cases as piecewise { ... }"),
          hint("@@@", "'@' does not multiply", "write: A * x"),
          hint("@@'", "there is no transpose", "write dot(c, x), or the matrix by rows"),
          within(
              "reference",
              "@@;.*\\)",
              "arguments are separated by commas, not semicolons",
              "write: max(a, b)"),
          within(
              "vector",
              "@@;.*\\]|[\\d\\]] +@@[\\d.\\[].*\\]",
              "a vector has commas, and a matrix has brackets around each row",
              "write: [1, 2] or [[1, 2], [3, 4]]"),
          within(
              "selector",
              "\\[[^\\[\\]()]*@@,",
              "a matrix takes one index at a time",
              "write: A[0][1]"),
          within(
              "selector|factor",
              "\\[[^\\[\\]()]*@@(\\w+ *)?:",
              "there are no slices",
              "write: [x[0], x[1]]"),
          hint("\\d\\h@@\\d{3}\\b", "a number has no space in it", "write 11_600 to group digits"),
          within(
              "lone",
              "[<>\u2264\u2265].*@@,",
              "a comma does not join conditions",
              "write: x >= 0 and y >= 0"),
          within("lone", "@@in\\b", "a domain is written as comparisons", "write: 0 <= x <= 1"),
          within(
              "declaration|statement|scalable|selector|lone",
              "@@,",
              "a list of values needs brackets",
              "write: [a, b]"),
          within(
              "function|parameters",
              "function *@@\\[|function +\\w+ *@@= *\\w+ *\\(",
              "a function's result has no name",
              FUNCTION),
          within(
              "parameter|parameters",
              "\\b(double|float|int|real) +@@\\w|@@\\w* *:",
              "inputs have no types",
              "write x for a number, and x[3] for a vector of 3"),
          within("function", "@@(:|->)", "a function's value follows '='", FUNCTION),
          within(
              "declaration",
              "(^|;)\\h*@@(let +|var +|final +)?\\w+ *=[^=]",
              "a constant is declared with 'const'",
              "write: const RATE = 0.12;"),
          within(
              "declaration",
              "(^|;)\\h*@@(domain|tolerance)\\b",
              "'domain' and 'tolerance' go inside a function's braces",
              "write: function f(x) { domain x >= 0; return 2x; }"),
          within(
              "declaration",
              "(^|;)\\h*@@cracks +[\\w\\[.]",
              "'cracks' goes inside a function's braces",
              "write: function f(x) { cracks 1e-6; return 2x; }"),
          within(
              "factor",
              "(^|[;{])\\h*cracks *@@[=:]",
              "'cracks' takes no '=' or ':'",
              "write: cracks 1e-6;"),
          within(
              "block|factor",
              "(^|[;{])\\h*@@(import +\"|assert +[\\w(\\[-])",
              "'import' and 'assert' go outside any function",
              "move it above the function or below it"),
          within(
              "block",
              "@@(const +|var +|double +)?\\w+ *=[^=]",
              "a value in a function is named with 'let'",
              "write: let y = 2x;"),
          within(
              "statement",
              "domain[^;]*@@in\\b",
              "a domain is written as comparisons",
              "write: domain 0 <= x <= 1;"),
          hint(
              "\\b(domain|tolerance) *@@[=:]",
              "'domain' and 'tolerance' take no '=' or ':'",
              "write: domain x >= 0; tolerance 1e-6;"));

  private SyntaxHints() {}

  /** The message and remedy for an error, if a hint matches it. */
  static Optional<Diagnostic> explain(SyntaxError error) {
    String line = error.before().replace('@', ' ') + "@@" + error.after();
    return KNOWN.stream()
        .filter(hint -> error.rule().matches(hint.rules()))
        .filter(hint -> Pattern.compile(hint.line()).matcher(line).find())
        .findFirst()
        .map(
            hint ->
                Diagnostic.error(hint.code(), error.span(), hint.message())
                    .withRemedy(hint.remedy()));
  }

  private static Hint hint(String line, String message, String remedy) {
    return within(ANYWHERE, line, message, remedy);
  }

  private static Hint within(String rules, String line, String message, String remedy) {
    return new Hint(rules, line, Code.SYNTAX, message, remedy);
  }

  /** Both {@code rules}, for the grammar rule that is stuck, and {@code line} are patterns. */
  private record Hint(String rules, String line, Code code, String message, String remedy) {}
}
