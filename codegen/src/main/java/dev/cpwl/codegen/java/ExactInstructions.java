package dev.cpwl.codegen.java;

import dev.cpwl.codegen.exact.ExactCode;

/**
 * What each instruction of an {@link ExactCode} does, as the body of a method that has the values,
 * and the places {@code at} and {@code end} of the operands. The loop language has no objects, and
 * no other target has these methods, so they are written in Java.
 */
final class ExactInstructions {
  private static final String SUM =
      """
      $fraction:T sum = NUMBERS[CODE[at]];
      for (int i = at + 1; i < end && sum != null; i += 2) {
        $fraction:T value = values[CODE[i + 1]];
        sum = value == null ? null : sum.plus(NUMBERS[CODE[i]].times(value));
      }
      return sum;
      """;

  private static final String EXTREME =
      """
      $fraction:T best = values[CODE[at]];
      for (int i = at + 1; i < end && best != null; i++) {
        $fraction:T value = values[CODE[i]];
        best = value == null || value.compare(best) %s 0 ? value : best;
      }
      return best;
      """;

  private static final String CURVE =
      """
      $fraction:T x = values[CODE[at]];
      if (x == null) {
        return null;
      }
      int map = CODE[at + 1] + CODE[at + 2] + 2 * passed(x, CODE[at + 1], CODE[at + 2]);
      return NUMBERS[map].times(x).plus(NUMBERS[map + 1]);
      """;

  private static final String GRID =
      """
      int corner = CODE[at];
      int moves = 0;
      $fraction:T[] shares = new $fraction:T[(end - at) / 4];
      int[] strides = new int[shares.length];
      for (int i = at + 1; i < end; i += 4) {
        $fraction:T x = values[CODE[i]];
        if (x == null) {
          return null;
        }
        int knots = CODE[i + 1];
        int count = CODE[i + 2];
        int cell = passed(x, knots, count) - 1;
        corner += cell < 0 ? 0 : cell * CODE[i + 3];
        if (0 <= cell && cell < count - 1) {
          $fraction:T share = x.minus(NUMBERS[knots + cell]).times(NUMBERS[knots + count + cell]);
          int place = moves++;
          for (; place > 0 && shares[place - 1].compare(share) < 0; place--) {
            shares[place] = shares[place - 1];
            strides[place] = strides[place - 1];
          }
          shares[place] = share;
          strides[place] = CODE[i + 3];
        }
      }
      $fraction:T sum = NUMBERS[corner];
      for (int move = 0; move < moves; corner += strides[move++]) {
        sum = sum.plus(NUMBERS[corner + strides[move]].minus(NUMBERS[corner]).times(shares[move]));
      }
      return sum;
      """;

  private static final String TEST =
      """
      $fraction:T x = values[CODE[at]];
      return x == null ? null : $fraction:T.parse(x.over.signum() < CODE[at + 1] ? "0" : "1");
      """;

  private static final String CASES =
      """
      for (int i = at; i < end && values[CODE[i]] != null; i += 2) {
        if (values[CODE[i]].over.signum() == 0) {
          return values[CODE[i + 1]];
        }
      }
      return null;
      """;

  private static final String REQUIRE =
      """
      if (values[CODE[at]].over.signum() != 0) {
        throw new $failure:T("outside the domain");
      }
      return null;
      """;

  private ExactInstructions() {}

  static String of(ExactCode.Kind kind) {
    return switch (kind) {
      case SUM -> SUM;
      case MAX -> EXTREME.formatted(">");
      case MIN -> EXTREME.formatted("<");
      case CURVE -> CURVE;
      case GRID -> GRID;
      case TEST -> TEST;
      case CASES -> CASES;
      case REQUIRE -> REQUIRE;
      case RESULT -> throw new IllegalArgumentException("a result is no value");
    };
  }
}
