package dev.cpwl.synthesis.meshes;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.synthesis.layers.Layout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Counts the neurons for large grids without making them. The hinges of grids that share their axes
 * and arguments are ready at once and have the same readers, so they lie in one layer. A reduced
 * circuit with one hinge of each diagonal has the other layers in full, and a second with two shows
 * which layer grows.
 */
final class GridWidths {
  private final Circuit circuit;
  private final Map<Grid, Diagonals> large = new HashMap<>();

  /** What the grids that share their hinges have in common. */
  private record SharedHinges(List<Affine> arguments, List<List<BigFraction>> axes) {}

  private GridWidths(Circuit circuit) {
    this.circuit = circuit;
  }

  /** The widths of a network; empty if no family has more than a few values in all. */
  static Optional<List<Integer>> count(
      Circuit circuit, int fewValues, Function<Circuit, Layout> layOut) {
    Map<SharedHinges, List<Grid>> families = new LinkedHashMap<>();
    for (Gate gate : circuit.gates()) {
      if (gate instanceof Grid grid) {
        SharedHinges family = new SharedHinges(grid.arguments(), grid.table().axes());
        families.computeIfAbsent(family, unseen -> new ArrayList<>()).add(grid);
      }
    }
    List<List<Grid>> large =
        families.values().stream()
            .filter(grids -> (long) grids.size() * grids.get(0).table().values().size() > fewValues)
            .toList();
    return large.isEmpty() ? Optional.empty() : new GridWidths(circuit).count(large, layOut);
  }

  private Optional<List<Integer>> count(
      List<List<Grid>> families, Function<Circuit, Layout> layOut) {
    families.forEach(grids -> grids.forEach(grid -> large.put(grid, new Diagonals(grid.table()))));
    List<Integer> thin = layOut.apply(reduced(List.of())).widths();
    List<Integer> widths = new ArrayList<>(thin);
    for (List<Grid> family : families) {
      List<Integer> thick = layOut.apply(reduced(family)).widths();
      if (thick.size() != thin.size()) {
        return Optional.empty();
      }
      int layer =
          IntStream.range(0, thin.size())
              .boxed()
              .max(Comparator.comparingInt(i -> thick.get(i) - thin.get(i)))
              .orElseThrow();
      int missing = hinges(family, Integer.MAX_VALUE) - hinges(family, 1);
      if (missing > 0 && thick.get(layer) <= thin.get(layer)) {
        return Optional.empty();
      }
      widths.set(layer, widths.get(layer) + missing);
    }
    return Optional.of(List.copyOf(widths));
  }

  private Circuit reduced(List<Grid> thick) {
    return circuit.withoutGrids(
        grid -> {
          Diagonals diagonals = large.get(grid);
          return diagonals == null
              ? Diagonals.of(grid.table())
              : diagonals.circuit(diagonals.hinges(thick.contains(grid) ? 2 : 1));
        });
  }

  private int hinges(List<Grid> family, int most) {
    BitSet points = new BitSet();
    family.stream().map(large::get).forEach(diagonals -> points.or(diagonals.hinges(most)));
    return points.cardinality();
  }
}
