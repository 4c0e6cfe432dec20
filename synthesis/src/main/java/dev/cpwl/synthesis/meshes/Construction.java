package dev.cpwl.synthesis.meshes;
import dev.cpwl.synthesis.geometry.Triangulations;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.Partition;
import java.util.Optional;
import dev.cpwl.check.meshes.Mesh;
import java.util.List;
import java.util.function.IntFunction;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Budget;
import java.util.Arrays;
import dev.cpwl.model.Affine;

/**
 * A shallow circuit that is built from a function's geometry, with the evidence that it is exact.
 *
 * @param name how it was found, in a few words
 */
public record Construction(String name, Circuit circuit, Mesh evidence) {
  /** A circuit and its tiles, before those are shown to cover the function's regions. */
  record Tiled(String name, Circuit circuit, Mesh.Tiles tiles) {}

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
    boolean tiles =
        inputs == 2
            || partition.pieces().stream()
                .map(Piece::shape)
                .allMatch(shape -> !shape.isSolid() || shape.walls().size() == inputs + 1);
    Optional<Construction> onPieces =
        tiles
            ? of(partition.checked().regions(), partition.problem().walls(), inputs, maxLayers, budget)
            : Optional.empty();
    return onPieces.or(() -> inputs == 2 ? Optional.empty() : onCases(partition, maxLayers, budget));
  }

  /** The same for some regions, which may overlap, be flat, or reach past the domain. */
  static Optional<Construction> of(
      List<Region> regions, List<Affine> domain, int inputs, int maxLayers, Budget budget) {
    Cell cell = Cell.space(inputs).cutBy(domain);
    Polyhedron space = Polyhedron.space(inputs);
    List<Optional<Polyhedron>> shapes =
        budget.map(
            "tiling",
            regions.size(),
            i ->
                space
                    .cut(Cell.space(inputs).cutBy(regions.get(i).walls()).halfSpaces())
                    .flatMap(shape -> shape.cut(cell.halfSpaces())));
    Tiling tiling = new Tiling(regions, shapes, budget);
    List<Region> tiles = tiling.tiles();
    if (tiles.isEmpty()) {
      return Optional.empty();
    }
    Optional<Tiled> tiled =
        inputs == 2
            ? PlaneCircuit.of(tiles, budget)
            : Triangulations.of(tiles, inputs, budget)
                .flatMap(mesh -> SimplexCircuit.of(mesh, maxLayers, budget));
    return tiled.flatMap(found -> covering(found, regions, cell, tiling::near, budget));
  }

  /** A construction on the cases as they are written, which the domain cuts into other shapes. */
  private static Optional<Construction> onCases(Partition partition, int maxLayers, Budget budget) {
    int inputs = partition.dimension();
    return SimplicialCases.of(partition.problem().scope())
        .flatMap(cases -> Triangulations.of(cases, inputs, budget))
        .flatMap(mesh -> SimplexCircuit.of(mesh, maxLayers, budget))
        .flatMap(
            found ->
                covering(
                    found,
                    partition.checked().regions(),
                    Cell.space(inputs).cutBy(partition.problem().walls()),
                    piece -> List.of(partition.pieces().get(piece).choices().get(0).arm()),
                    budget));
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
