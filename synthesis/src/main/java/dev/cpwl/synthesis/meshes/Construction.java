package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.SimplicialCases;
import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Triangulations;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.pieces.Piece;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * A shallow circuit that is built from a function's geometry, with the evidence that it is exact.
 *
 * @param name how it was found, in a few words
 */
public record Construction(String name, Circuit circuit, Mesh evidence) {
  /** A circuit and its tiles, before those are shown to cover the function's regions. */
  record Tiled(String name, Circuit circuit, Mesh.Tessellation tiles) {}

  /**
   * A construction for a function that is exactly continuous on a convex set: any such function of
   * two inputs, and in more inputs one whose pieces or cases are a triangulation.
   *
   * @param maxLayers a depth that is wanted, but not promised
   */
  public static Optional<Construction> of(Partition partition, int maxLayers, Budget budget) {
    int inputs = partition.dimension();
    if (inputs < 2) {
      return Optional.empty();
    }
    List<Region> regions = partition.checked().regions();
    Cell domain = Cell.space(inputs).cutBy(partition.problem().halfSpaces());
    return of(regions, inputs, maxLayers, budget)
        .flatMap(found -> covering(found, regions, domain, List::of, budget))
        .or(() -> onCases(partition, domain, maxLayers, budget))
        .or(
            () ->
                mayBeTiled(partition)
                    ? tiled(
                        regions,
                        partition.pieces().stream()
                            .map(piece -> Optional.of(piece.closure()))
                            .toList(),
                        domain,
                        maxLayers,
                        budget)
                    : Optional.empty());
  }

  /** A circuit for some regions, if they are tiles as they stand. */
  private static Optional<Tiled> of(List<Region> tiles, int inputs, int maxLayers, Budget budget) {
    return inputs == 2
        ? PlaneCircuit.of(tiles, budget)
        : Triangulations.of(tiles, inputs, budget)
            .flatMap(mesh -> SimplexCircuit.of(mesh, maxLayers, budget));
  }

  /**
   * A construction on the cases as they are written, for simplices that the domain cuts into other
   * shapes.
   */
  private static Optional<Construction> onCases(
      Partition partition, Cell domain, int maxLayers, Budget budget) {
    List<Region> regions = partition.checked().regions();
    return SimplicialCases.of(partition.problem().scope())
        .filter(cases -> domain.dimension() > 2 && !cases.regions().equals(regions))
        .flatMap(cases -> of(cases.regions(), domain.dimension(), maxLayers, budget))
        .flatMap(
            found ->
                covering(
                    found,
                    regions,
                    domain,
                    piece -> List.of(partition.pieces().get(piece).choices().get(0).arm()),
                    budget));
  }

  private static boolean mayBeTiled(Partition partition) {
    return partition.dimension() == 2
        || partition.pieces().stream()
            .map(Piece::shape)
            .allMatch(
                shape ->
                    !shape.isFullDimensional() || shape.facets().size() == shape.dimension() + 1);
  }

  /**
   * A construction for regions that may overlap, be flat, or reach past the domain.
   *
   * @param shapes each region's part within the domain, if it has one
   */
  static Optional<Construction> tiled(
      List<Region> regions,
      List<Optional<Polyhedron>> shapes,
      Cell domain,
      int maxLayers,
      Budget budget) {
    Tiling tiling = new Tiling(regions, shapes, budget);
    return Optional.of(tiling.tiles())
        .filter(tiles -> !tiles.isEmpty())
        .flatMap(tiles -> of(tiles, domain.dimension(), maxLayers, budget))
        .flatMap(found -> covering(found, regions, domain, tiling::near, budget));
  }

  private static Optional<Construction> covering(
      Tiled found,
      List<Region> regions,
      Cell domain,
      IntFunction<List<Integer>> candidates,
      Budget budget) {
    return TileCovers.of(regions, domain, found.tiles.list(), candidates, budget)
        .map(covers -> new Construction(found.name, found.circuit, new Mesh(found.tiles, covers)));
  }

  /** The depth that it is made for. */
  public int layers() {
    return layersOf(circuit);
  }

  /** The depth with each gate as a balanced tree of pairs, and then the output layer. */
  static int layersOf(Circuit circuit) {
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
