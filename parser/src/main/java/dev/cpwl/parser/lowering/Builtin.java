package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Expr;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The functions that need no declaration. */
enum Builtin {
  MAX(1, Integer.MAX_VALUE, "max(a, b)"),
  MIN(1, Integer.MAX_VALUE, "min(a, b)"),
  ABS(1, 1, "abs(a)"),
  RELU(1, 1, "relu(a)"),
  CLAMP(3, 3, "clamp(a, lo, hi)"),
  SUM(1, 1, "sum([a, b])"),
  DOT(2, 2, "dot(c, v)"),
  INTERPOLATE(3, 3, "interpolate(a, xs, ys)"),
  EXTRAPOLATE(3, 3, "extrapolate(a, xs, ys)"),
  BRACKETS(3, 3, "brackets(a, from, rates)"),
  GRID(3, Integer.MAX_VALUE, "grid(x, xs, y, ys, values)"),
  SCATTERED(5, Integer.MAX_VALUE, "scattered(x, xs, y, ys, values)"),
  INVERSE(2, Integer.MAX_VALUE, "inverse(f, y)"),
  COLUMN(2, 2, "column(\"data.csv\", \"name\")"),
  MATRIX(1, 1, "matrix(\"data.csv\")");

  private static final Map<String, Builtin> BY_ID =
      Arrays.stream(values())
          .collect(Collectors.toUnmodifiableMap(Builtin::id, builtin -> builtin));

  private final int least;
  private final int most;
  private final String usage;

  Builtin(int least, int most, String usage) {
    this.least = least;
    this.most = most;
    this.usage = usage;
  }

  static Optional<Builtin> named(String id) {
    return Optional.ofNullable(BY_ID.get(id));
  }

  String id() {
    return usage.substring(0, usage.indexOf('('));
  }

  /** A call that shows what the arguments are. */
  String usage() {
    return usage;
  }

  boolean readsFiles() {
    return this == COLUMN || this == MATRIX || this == GRID;
  }

  void checkCount(Expr.Call call) {
    int given = call.arguments().size();
    if (given < least || given > most) {
      throw Mistake.of(
          Code.ARGUMENTS,
          call.span(),
          id()
              + (most > least ? " takes at least " : " takes ")
              + Words.count(least, "argument")
              + ", not "
              + given,
          "write: " + usage);
    }
  }
}
