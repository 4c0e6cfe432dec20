package dev.cpwl.check.circuits;

import static dev.cpwl.check.Forms.form;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.ir.Bound;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SourceBoundsTest {
  private static final Gate FLOOR =
      new Extremum(Extremum.Kind.MAX, List.of(form(1, 1, 0), form(0)));
  private static final Gate CEILING =
      new Extremum(Extremum.Kind.MIN, List.of(form(0, 0, 1, 0), form(1, 0)));

  /** min(max(x + y, 0), x), and twice that. */
  private static final Circuit SOURCE =
      new Circuit(2, List.of(FLOOR, CEILING), List.of(form(0, 0, 0, 1, 0), form(0, 0, 0, 2, 0)));

  private static final List<List<Bound>> BOUNDS =
      List.of(
          List.of(new Bound(Extremum.Kind.MAX, form(0)), new Bound(Extremum.Kind.MIN, form(1, 0))),
          List.of());

  @Test
  void onlyTheGatesThatAnOutputEndsWithBoundIt() {
    assertThat(SourceBounds.of(Graph.of(SOURCE), Optional.empty()).afterTree()).isEqualTo(BOUNDS);
  }

  @Test
  void aCircuitGetsThemUnlessItHasThem() {
    Circuit affine = new Circuit(2, List.of(), List.of(form(1, 0), form(2, 0)));
    assertThat(SourceBounds.of(Graph.of(SOURCE), Optional.of(affine)).afterCircuit())
        .isEqualTo(BOUNDS);
    assertThat(SourceBounds.of(Graph.of(SOURCE), Optional.of(SOURCE)).afterCircuit())
        .containsExactly(List.of(), List.of());
  }
}
