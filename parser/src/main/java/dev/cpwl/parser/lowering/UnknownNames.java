package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Expr;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The messages for a name that is not declared, or not what its use needs. */
final class UnknownNames {
  private static final String CURVED =
      "it is not piecewise linear: approximate it with interpolate(x, xs, ys)";

  /** Functions of other languages, in lower case, and what to write for them. */
  private static final List<Foreign> FOREIGN =
      List.of(
          new Foreign(
              "if|ifs|iif|ifelse|where|select|switch",
              "write: piecewise { x < 0 -> 0; otherwise -> x; }"),
          new Foreign("maximum|fmax", "write: max(a, b)"),
          new Foreign("minimum|fmin", "write: min(a, b)"),
          new Foreign("fabs|absolute", "write: abs(a)"),
          new Foreign("clip|sat|saturate|limit", "write: clamp(a, lo, hi)"),
          new Foreign("interp|interp1|interp1d|lerp|[vhx]?lookup", "write: interpolate(x, xs, ys)"),
          new Foreign(
              "interp[23n]|interp2d|lookup[23]d|bilinear|trilinear|regulargridinterpolator",
              "write: grid(x, xs, y, ys, values), which is linear on triangles and not bilinear"),
          new Foreign(
              "griddata|scatteredinterpolant|linearndinterpolator",
              "write: scattered(x, xs, y, ys, values)"),
          new Foreign("inv|invert|finverse", "write: inverse(f, y)"),
          new Foreign("sumproduct", "write: dot(c, v)"),
          new Foreign("mean|average|avg", "write the sum over the count: sum(v) / 3"),
          new Foreign("norm", "write sum(abs(v)) for the 1-norm, or max(abs(v)) for the max-norm"),
          new Foreign(
              "sign|sgn|step|heaviside|floor|ceil|ceiling|round|mod",
              "it jumps, and a function must be continuous; a ramp such as clamp(100x, -1, 1) does not"),
          new Foreign("a?(sin|cos|tan)h?|exp|ln|log(2|10)?|sqrt|pow|power|sigmoid", CURVED));

  /** Longer names are not searched for slips, which costs the product of two lengths. */
  private static final int LONGEST_COMPARED = 64;

  private UnknownNames() {}

  /** Takes the advice for a name that resembles no other. */
  static Mistake value(Expr.Name name, Stream<String> locals, FileScope file, String declaring) {
    String id = name.id();
    if (Builtin.named(id).isPresent()) {
      return notCalled(name.span());
    }
    String remedy =
        switch (id.toLowerCase(Locale.ROOT)) {
          case "inf", "infinity" ->
              "there is no infinity: leave that bound out, or write one that no input reaches, such as 1e99";
          case "pi", "\u03C0" -> "declare it: const " + id + " = 3.14159265358979;";
          default ->
              imported(id, file)
                  .or(
                      () ->
                          nearest(
                              id,
                              Stream.concat(
                                  locals,
                                  Stream.concat(
                                      file.constantNames(), file.imports().keySet().stream()))))
                  .orElse(declaring);
        };
    return Mistake.of(Code.UNKNOWN_NAME, name.span(), Words.quote(id) + " is unknown", remedy);
  }

  static Mistake function(Expr.Name name, FileScope file) {
    List<String> builtins = Arrays.stream(Builtin.values()).map(Builtin::id).toList();
    String remedy =
        imported(name.id(), file)
            .or(() -> foreign(name.id()))
            .or(() -> nearest(name.id(), Stream.concat(file.functionNames(), builtins.stream())))
            .orElse("declare it, or use one of " + String.join(", ", builtins));
    return Mistake.of(
        Code.UNKNOWN_NAME, name.span(), "there is no function " + Words.quote(name.id()), remedy);
  }

  private static Optional<String> foreign(String id) {
    return FOREIGN.stream()
        .filter(foreign -> id.toLowerCase(Locale.ROOT).matches(foreign.names()))
        .map(Foreign::remedy)
        .findFirst();
  }

  /** A suggestion for a name of an imported file that was written without its prefix. */
  private static Optional<String> imported(String id, FileScope file) {
    return file.imports().entrySet().stream()
        .filter(other -> Declared.exportedNames(other.getValue()).anyMatch(id::equals))
        .map(other -> "did you mean " + Words.quote(other.getKey() + "." + id) + "?")
        .findFirst();
  }

  /** For what stands before the dot of a call, and is not the name of an import. */
  static Mistake notImported(Expr qualifier, FileScope file) {
    String id = qualifier.span().text();
    String remedy;
    if (file.imports().containsKey(id)) {
      remedy = "an input or a let hides the import: rename one of them";
    } else if (qualifier instanceof Expr.Member) {
      remedy = "an import is not passed on: import that file here too";
    } else if (qualifier instanceof Expr.Name && !id.matches("(?i)np|numpy|math|torch")) {
      remedy =
          nearest(id, file.imports().keySet().stream())
              .orElse("import one, as in: import \"rules.cpwl\" as " + Words.shorten(id) + ";");
    } else {
      remedy = "a built-in function has no prefix: write its name alone, as in max(x, 0)";
    }
    return Mistake.of(
        Code.UNKNOWN_NAME, qualifier.span(), Words.quote(id) + " is not an imported file", remedy);
  }

  static Mistake notCalled(Span function) {
    return Mistake.of(
        Code.ARGUMENTS,
        function,
        Words.quote(function) + " is a function, not a value",
        "put its arguments in parentheses: " + Words.shorten(function.text()) + "(...)");
  }

  static Mistake notCallable(Expr.Call call, ValueShape shape) {
    String id = Words.shorten(call.function().id());
    String remedy = shape.isVector() ? "index with brackets, from 0: " + id + "[0]" : "";
    if (Builtin.named(id).isPresent()) {
      remedy = "your name hides the built-in function: choose another";
    } else if (!shape.isVector()) {
      remedy = "to multiply, write: " + id + " * (...)";
    }
    return Mistake.of(
        Code.ARGUMENTS, call.span(), "'" + id + "' is " + shape + ", not a function", remedy);
  }

  /** A suggestion of the name that differs least, if it differs by at most a third. */
  static Optional<String> nearest(String id, Stream<String> known) {
    String typed = id.toLowerCase(Locale.ROOT);
    int allowed = Math.min(2, typed.length() / 3);
    Function<String, Integer> edits = name -> distance(typed, name.toLowerCase(Locale.ROOT));
    return known
        .filter(name -> name.length() <= LONGEST_COMPARED)
        .filter(name -> Math.abs(name.length() - id.length()) <= allowed)
        .filter(name -> edits.apply(name) <= allowed)
        .min(Comparator.comparing(edits))
        .map(name -> "did you mean " + Words.quote(name) + "?");
  }

  /** The fewest insertions, deletions, changes and swaps of neighbours that turn a into b. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }

  /** {@code names} is a pattern. */
  private record Foreign(String names, String remedy) {}
}
