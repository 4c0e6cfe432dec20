package dev.cpwl.check.meshes;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Damage;
import dev.cpwl.check.Forms;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A table of two by two values that is 1 + 3 min(x, y) on the unit square. */
class GridCheckTest {
  private static final Affine X = Affine.ofVariable(0);
  private static final Affine Y = Affine.ofVariable(1);
  private static final GridTable TABLE =
      new GridTable(List.of(numbers(0, 1), numbers(0, 1)), numbers(1, 1, 1, 4));
  private static final Circuit GRID =
      new Circuit(2, List.of(new Grid(List.of(X, Y), TABLE)), List.of(Affine.ofVariable(2)));
  private static final List<Gate> GATES =
      List.of(
          new Curve(X, TABLE.ruler(0)),
          new Curve(Y, TABLE.ruler(1)),
          new Extremum(Kind.MIN, List.of(Affine.ofVariable(2), Affine.ofVariable(3))),
          Extremum.relu(Affine.ofVariable(4)));
  private static final Circuit VALID = new Circuit(2, GATES, List.of(form(0, 0, 0, 0, 0, 3, 1)));

  private static Circuit expand(List<Circuit> proposals) {
    return GridCheck.expand(GRID, proposals, Budget.UNLIMITED);
  }

  @Test
  void aDamagedCircuitIsRejectedOrStillTheInterpolation() {
    Damage.assertRejectedOrTrue(
        List.of(VALID),
        GridCheckTest::expand,
        plain ->
            assertThat(Forms.grid(2, -1, 2))
                .allMatch(point -> plain.evaluate(point).equals(GRID.evaluate(point))));
  }

  @Test
  void eachGridNeedsOneSumOfHingesWithItsValues() {
    assertRejected("no circuit", () -> expand(List.of()));
    assertRejected("no circuit", () -> expand(List.of(VALID, VALID)));
    assertRejected(
        "no hinge", () -> expand(List.of(new Circuit(2, GATES, List.of(form(0, 0, 0, 0, 3, 1))))));
    assertRejected(
        "misses a value",
        () -> expand(List.of(new Circuit(2, GATES, List.of(form(0, 0, 0, 0, 0, 2, 1))))));
  }
}
