package dev.cpwl.synthesis.meshes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.synthesis.Programs;
import dev.cpwl.synthesis.geometry.Rows;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.partition.Partitioner;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.pieces.Problem;
import dev.cpwl.synthesis.routes.PieceRoutes;
import dev.cpwl.synthesis.routes.Route;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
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

  /** Random sites, under a domain that cuts some simplices, touches some and misses others. */
  @Property(tries = 20, seed = "3")
  void thePiecesAreThoseThatListingFinds(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 3) int inputs) {
    Random random = new Random(seed);
    Set<List<Integer>> sites = new LinkedHashSet<>();
    for (int corner = 0; corner < 1 << inputs; corner++) {
      int bits = corner;
      sites.add(IntStream.range(0, inputs).mapToObj(axis -> 6 * (bits >> axis & 1)).toList());
      sites.add(random.ints(inputs, 0, 7).boxed().toList());
    }
    String axes =
        IntStream.range(0, inputs)
            .mapToObj(
                axis -> "x[" + axis + "], " + sites.stream().map(site -> site.get(axis)).toList())
            .collect(Collectors.joining(", "));
    Definition function =
        Programs.parse(
            "function f(x[%d]) { domain x[0] + x[1] <= %d; return scattered(%s, %s); }"
                .formatted(
                    inputs,
                    1 + random.nextInt(12),
                    axes,
                    random.ints(sites.size(), 0, 99).boxed().toList()));
    PieceLimit limit = PieceLimit.required(1000);
    Problem problem = Problem.of(function, limit);

    assertThat(Partitioner.exactly(problem, limit, Budget.UNLIMITED).pieces())
        .map(SimplicialCasesTest::describe)
        .isEqualTo(
            Partitioner.unchecked(problem, limit, Budget.UNLIMITED).stream()
                .map(SimplicialCasesTest::describe)
                .toList());
  }

  private static List<Object> describe(Piece piece) {
    return List.of(
        piece.maps(),
        piece.choices(),
        piece.shape().facets().stream().map(Rows::direction).collect(Collectors.toSet()));
  }
}
