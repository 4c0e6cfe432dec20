package dev.cpwl.check;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.form;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Interval;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The widening of a flat domain. */
class SubjectTest {
  private static final List<Interval> PLANE = List.of(Interval.ALL, Interval.ALL);

  /** relu(x + 2y) on the line x + y = 1. */
  private static final Definition FLAT =
      Line.subject(Line.gates(2, Extremum.relu(form(1, 2, 0))))
          .definition()
          .withHalfSpaces(List.of(form(1, 1, -1), form(-1, -1, 1)));

  private record Projection(List<Affine> images, List<Interval> box) {
    Subject check() {
      return discharged(discharged(Subject.of(FLAT, PLANE, Budget.UNLIMITED)).widened(images, box));
    }
  }

  private static final Projection VALID =
      new Projection(List.of(form(1, 0, 0), form(-1, 0, 1)), PLANE);

  private static Subject discharged(Obligations<Subject> claims) {
    return claims.discharge(
        Collections.nCopies(claims.claims().size(), Farkas.NONE), Budget.UNLIMITED);
  }

  @Test
  void theWiderFunctionReadsOnlyTheFreeInput() {
    Subject wide = VALID.check();

    assertThat(wide.definition().halfSpaces()).isEmpty();
    assertThat(wide.declared()).isEqualTo(FLAT.halfSpaces());
    assertThat(Interpreter.evaluate(wide.definition().graph(), Forms.numbers(-1, 99)))
        .contains(Forms.numbers(3));
    assertThat(wide.project(Forms.numbers(-1, 99))).isEqualTo(Forms.numbers(-1, 2));
  }

  @Test
  void aProjectionThatMovesTheDomainIsRejected() {
    assertRejected(
        "moves the domain",
        () -> new Projection(List.of(form(1, 0, 0), form(-1, 0, 2)), PLANE).check());
  }

  @Test
  void aDamagedProjectionIsRejectedOrKeepsTheValues() {
    Damage.assertRejectedOrTrue(
        VALID,
        Projection::check,
        wide -> {
          for (int x = -3; x <= 3; x++) {
            assertThat(Interpreter.evaluate(wide.definition().graph(), Forms.numbers(x, 1 - x)))
                .isEqualTo(Interpreter.evaluate(FLAT.graph(), Forms.numbers(x, 1 - x)));
          }
        });
  }
}
