package dev.cpwl.check.circuits;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.grid;
import static dev.cpwl.check.Forms.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Damage;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Polyline;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class EqualCurvesTest {
  /** 3 |2x - 2| + 1 */
  private static final Circuit PROVED =
      new Circuit(
          1, List.of(new Curve(form(2, 0), line(-1, 1, List.of(2.0), 0))), List.of(form(0, 3, 1)));

  private static Polyline line(int left, int right, List<Double> xs, double... ys) {
    return new Polyline(
        xs.stream().map(BigFraction::from).toList(),
        numbers(ys),
        BigFraction.of(left),
        BigFraction.of(right));
  }

  private static Circuit checked(Polyline line) {
    return checked(extended(line));
  }

  private static Circuit checked(Circuit claimed) {
    EqualCurves.check(PROVED, claimed, Budget.UNLIMITED);
    return claimed;
  }

  private static Circuit extended(Polyline line) {
    return new Circuit(
        1, List.of(PROVED.gates().get(0), new Curve(form(1, 0), line)), List.of(form(0, 0, 1, 0)));
  }

  @Test
  void aCurveMayGainKnotsAndLoseItsScaling() {
    Damage.assertRejectedOrTrue(
        extended(line(-6, 6, List.of(-1.0, 1.0, 3.0), 13, 1, 13)),
        EqualCurvesTest::checked,
        accepted ->
            grid(1, -6, 6)
                .forEach(x -> assertThat(accepted.evaluate(x)).isEqualTo(PROVED.evaluate(x))));
  }

  @Test
  void aCurveThatCutsACornerOrLeavesARayIsRejected() {
    assertRejected("differs", () -> checked(line(-6, 6, List.of(0.0, 2.0), 7, 7)));
    assertRejected("differs", () -> checked(line(-5, 6, List.of(-1.0, 1.0), 13, 1)));
    assertRejected("differs", () -> checked(line(-6, 7, List.of(1.0), 1)));
  }
}
