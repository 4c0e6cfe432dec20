package dev.cpwl.check.cover;

import static dev.cpwl.check.cover.Cells.atMost;
import static dev.cpwl.check.cover.Cells.between;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.check.Damage;
import dev.cpwl.check.Forms;
import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CoverTest {
  private static final List<Cell> HALVES = List.of(between(0, 2), between(2, 4));
  private static final Cover.Node SPLIT = new Cover.Split(atMost(2));

  private static Cover.Node within(int polyhedron) {
    return new Cover.Within(polyhedron, List.of(Farkas.NONE, Farkas.NONE));
  }

  private static void check(Cell cell, List<Cover.Node> nodes) {
    new Cover(Optional.empty(), nodes).require(cell, HALVES, Budget.UNLIMITED);
  }

  @Test
  void twoHalvesCoverAnInterval() {
    assertThatCode(() -> check(between(0, 4), List.of(SPLIT, within(1), within(0))))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> check(between(0, 5), List.of(SPLIT, within(1), within(0))))
        .isInstanceOf(Rejection.class);
  }

  @Test
  void anEmptyPartNeedsNoPolyhedron() {
    Cover.Node empty =
        new Cover.Empty(new Farkas.Rounded(true, new int[] {1, 2}, new double[] {1, 1}));
    assertThatCode(() -> check(between(0, 1), List.of(SPLIT, empty, within(0))))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> check(between(0, 3), List.of(SPLIT, empty, within(0))))
        .isInstanceOf(Rejection.class);
  }

  @Test
  void aDamagedCoverIsRejectedOrTrue() {
    record Evidence(List<HalfSpace> cell, List<List<HalfSpace>> polyhedra, Cover cover) {}
    Cover.Node empty =
        new Cover.Empty(new Farkas.Rounded(true, new int[] {1, 2}, new double[] {1, 1}));
    Damage.assertRejectedOrTrue(
        new Evidence(
            between(0, 4).halfSpaces(),
            HALVES.stream().map(Cell::halfSpaces).toList(),
            new Cover(
                Optional.empty(),
                List.of(new Cover.Split(atMost(5)), empty, SPLIT, within(1), within(0)))),
        own -> {
          own.cover.require(
              Cell.space(1).cut(own.cell),
              own.polyhedra.stream().map(Cell.space(1)::cut).toList(),
              Budget.UNLIMITED);
          return own;
        },
        own ->
            assertThat(Forms.grid(1, -3, 7))
                .filteredOn(point -> Forms.contains(own.cell, point))
                .allMatch(
                    point ->
                        own.polyhedra.stream().anyMatch(sides -> Forms.contains(sides, point))));
  }

  @Test
  void malformedTreesAreRejected() {
    for (List<Cover.Node> nodes :
        List.<List<Cover.Node>>of(
            List.of(),
            List.of(SPLIT, within(1)),
            List.of(SPLIT, within(0), within(1)),
            List.of(SPLIT, within(1), within(0), within(0)),
            List.of(SPLIT, within(2), within(0)),
            List.of(SPLIT, within(-1), within(0)),
            List.of(SPLIT, new Cover.Within(1, List.of()), within(0)),
            List.of(new Cover.Split(HalfSpace.of(Row.axis(0, 2))), within(1), within(0)))) {
      assertThatThrownBy(() -> check(between(0, 4), nodes)).isInstanceOf(Rejection.class);
    }
  }
}
