package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Region;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A shallow circuit that is exactly a function's laws, with the evidence for that.
 *
 * @param name how it was found, in a few words
 */
public record Construction(String name, Circuit circuit, Mesh evidence) {
  /**
   * A construction for a function that is exactly continuous on a convex set: any such function of
   * two inputs, and in more inputs one whose regions are simplices that meet face to face.
   *
   * @param regions they may overlap, be flat, or reach past the domain's walls
   * @param maxLayers a depth that is wanted, but not promised
   */
  public static Optional<Construction> of(
      List<Region> regions, List<Affine> domain, int inputs, int maxLayers, Budget budget) {
    if (inputs < 2) {
      return Optional.empty();
    }
    Optional<Tiling> tiles = Tiling.of(regions, domain, inputs, budget);
    if (inputs == 2) {
      return tiles.flatMap(polygons -> PlaneCircuit.of(polygons, budget));
    }
    return tiles
        .flatMap(solids -> Simplices.of(solids, inputs, budget))
        .flatMap(simplices -> onSimplices(simplices, maxLayers, budget));
  }

  /**
   * Two maxes take about a quarter of the hats' neurons, so those are made only for their depth.
   */
  private static Optional<Construction> onSimplices(
      Simplices simplices, int maxLayers, Budget budget) {
    Optional<Construction> maxes = SimplexCircuit.maxes(simplices, budget);
    return maxes
        .filter(found -> found.layers() <= maxLayers)
        .or(() -> SimplexCircuit.hats(simplices, budget))
        .or(() -> maxes);
  }

  /** The same for other regions, each of which lies in the tiles that have its laws. */
  public Construction covering(List<Region> regions) {
    List<Region> tiles = evidence.tiles();
    Map<List<Affine>, List<Integer>> byLaws =
        IntStream.range(0, tiles.size())
            .boxed()
            .collect(Collectors.groupingBy(tile -> tiles.get(tile).laws()));
    List<List<Integer>> covers =
        regions.stream().map(region -> byLaws.getOrDefault(region.laws(), List.of())).toList();
    return new Construction(name, circuit, new Mesh(tiles, covers, evidence.shape()));
  }

  /** The depth that it is made for: balanced trees of pairs, and then the output layer. */
  public int layers() {
    int[] depths = new int[circuit.inputs() + circuit.gates().size()];
    for (int signal = circuit.inputs(); signal < depths.length; signal++) {
      List<Affine> operands = circuit.gates().get(signal - circuit.inputs()).operands();
      int ready =
          operands.stream().flatMapToInt(Affine::variables).map(s -> depths[s]).max().orElse(0);
      depths[signal] = ready + Integer.SIZE - Integer.numberOfLeadingZeros(operands.size() - 1);
    }
    return 1 + Arrays.stream(depths).max().orElse(0);
  }
}
