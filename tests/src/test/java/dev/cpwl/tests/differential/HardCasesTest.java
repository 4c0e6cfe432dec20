package dev.cpwl.tests.differential;

import dev.cpwl.model.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Programs of kinds that random ones meet only once in many thousands. */
class HardCasesTest {
  @Test
  void aTableWhoseArgumentIsClampedToAConstant() {
    check(
        """
        function f(x, y) {
          domain 0 <= x <= 4 and -3 <= y <= 3 and x + y <= 2;
          let a = sum(abs([2y - x - 1, x + y - 3, -x - 3y]));
          let b = piecewise { a < 0 or not a > 0 -> a; otherwise -> 2a };
          return interpolate(b, [-2, 0, 1, 3], [-1/3, 1, 0, -1/3]);
        }
        """);
  }

  @Test
  void aConditionOnABoundaryThatContinuityFills() {
    check(
        """
        function f(x, y) {
          let a = piecewise { x < 0 -> y - x; x > 0 -> y };
          return piecewise { a >= 0 -> a; otherwise -> 0 };
        }
        """);
  }

  @Test
  void parallelKinksMeetNowhereSoTheOriginStaysNear() {
    check(
        "function f(x, y) = 1e6 * interpolate(x / 500 + y / 1500, [-2, 0, 1, 3], [2/3, 1, 0, 2/3]);");
  }

  /** Checks both methods in every form, on the whole points near the origin. */
  private static void check(String text) {
    List<List<BigFraction>> points = new ArrayList<>();
    for (int x = -4; x <= 4; x++) {
      for (int y = -4; y <= 4; y++) {
        points.add(List.of(BigFraction.of(x), BigFraction.of(y)));
      }
    }
    Oracle oracle = new Oracle(new Sample(text, points, 1, Optional.empty()));
    Arrays.stream(Form.values()).forEach(oracle::check);
  }
}
