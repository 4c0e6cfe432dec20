package dev.cpwl.synthesis.meshes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.synthesis.Programs;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.pieces.Partition;
import dev.cpwl.synthesis.pieces.Partitioner;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.pieces.Problem;
import dev.cpwl.synthesis.routes.PieceRoutes;
import dev.cpwl.synthesis.routes.Route;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Simplices that the domain cuts into other shapes still get their construction. */
class SimplicialCasesTest {
  private static final int LAYERS = 20;

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        function f(x, y, z) {
          domain x + y + z <= 5;
          return scattered(x, [0, 6, 0, 0, 1], y, [0, 0, 6, 0, 1], z, [0, 0, 0, 6, 1], [1, 2, 3, 4, 9]);
        }
        """,
        """
        function f(x, y, z) = scattered(
          x, [0, 6, 0, 0, 1, 2], y, [0, 0, 6, 0, 1, 2], z, [0, 0, 0, 6, 1, 1e-15], [1, 2, 3, 4, 9, 7]);
        """
      })
  void theConstructionIsFoundAndProved(String text) {
    Definition function = Programs.parse(text);
    PieceLimit limit = PieceLimit.required(1000);
    Partition pieces = Partitioner.exactly(Problem.of(function, limit), limit, Budget.UNLIMITED);
    List<Route> routes =
        PieceRoutes.promising(new ListedFunction(pieces), () -> LAYERS, LAYERS, Budget.UNLIMITED);
    assertThat(routes)
        .filteredOn(route -> !route.selects())
        .singleElement()
        .satisfies(
            route ->
                assertThat(route.match().circuit().evaluate(Programs.point(1, 1, 1)))
                    .isEqualTo(Programs.point(9)));
  }
}
