package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Statistics;
import dev.cpwl.synthesis.layers.Theorems;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.pieces.Piece;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A partition, and what the network, the search tree and the statistics all need of each output.
 */
public final class ListedFunction {
  private final Partition partition;
  private final List<Piece> pieces;
  private final Map<Integer, Components> components = new HashMap<>();
  private final Map<Integer, Members> members = new HashMap<>();
  private @Nullable ListedFunction merged;

  public ListedFunction(Partition partition) {
    this(partition, partition.pieces());
  }

  private ListedFunction(Partition partition, List<Piece> pieces) {
    this.partition = partition;
    this.pieces = pieces;
  }

  /**
   * The same function on its merged pieces, which the theorems count and Algorithm 1 takes. The
   * search for a smaller lattice form does better on the cells, since they need fewer repairs.
   */
  public synchronized ListedFunction merged() {
    if (merged == null) {
      List<Piece> fewer = partition.merged();
      merged = fewer.size() == pieces.size() ? this : new ListedFunction(partition, fewer);
    }
    return merged;
  }

  public Partition partition() {
    return partition;
  }

  public synchronized Components components(int output) {
    return components.computeIfAbsent(
        output, key -> Components.of(new ListedOutput(partition, pieces, output)));
  }

  public synchronized Members members(int output, Budget budget) {
    return members.computeIfAbsent(
        output,
        key ->
            new Members(new ListedOutput(partition, pieces, output), components(output), budget));
  }

  /** The number of affine maps, taking all outputs together. */
  public int distinctMaps() {
    List<Components> all =
        IntStream.range(0, partition.outputs()).mapToObj(this::components).toList();
    return (int)
        IntStream.range(0, pieces.size())
            .mapToObj(piece -> all.stream().map(output -> output.ofPiece().get(piece)).toList())
            .distinct()
            .count();
  }

  /**
   * The number of merged pieces. One affine map on a convex domain is one piece, however it was
   * cut.
   */
  public int pieces() {
    return distinctMaps() == 1 && !partition.isPartial() ? 1 : partition.merged().size();
  }

  /**
   * For each output, the {@link Theorems#bounds bounds} of the three theorems.
   *
   * @param inputs of the function, which may be more than its pieces have
   * @param largestTerms for each output, the most members of a term; empty if none is known
   */
  public List<List<Statistics.Bound>> theorems(int inputs, List<Integer> largestTerms) {
    int count = pieces();
    return IntStream.range(0, partition.outputs())
        .mapToObj(
            output ->
                Theorems.bounds(
                    inputs,
                    count,
                    components(output).forms().size(),
                    largestTerms.isEmpty() ? 1 : largestTerms.get(output)))
        .toList();
  }
}
