package dev.cpwl.synthesis.meshes;

import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.layers.CompactLayout;
import dev.cpwl.synthesis.layers.Layout;
import dev.cpwl.synthesis.layers.SizeBound;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The layers for a circuit that may have grids, which are replaced by their {@link Diagonals}.
 *
 * <p>The widths for large grids are only counted, from {@link GridWidths}. The network that is
 * built on request can then be smaller, as when the domain is not the whole grid.
 */
public final class GridLayout implements Layout {
  /** Grids over the same axes are laid out in full while they have this many values in all. */
  private static final int FEW_VALUES = 150_000;

  private final Circuit circuit;
  private final List<Integer> widths;
  private final Function<Budget, Layout> full;

  private GridLayout(Circuit circuit, List<Integer> widths, Function<Budget, Layout> full) {
    this.circuit = circuit;
    this.widths = widths;
    this.full = full;
  }

  /** As {@link CompactLayout#smallest}. The derivation is for the circuit without its grids. */
  public static Layout of(Circuit circuit, List<Interval> box, SizeBound sizeBound, Budget budget) {
    Function<Budget, Layout> full =
        later ->
            CompactLayout.smallest(
                circuit.withoutGrids(grid -> Diagonals.of(grid.table())), box, sizeBound, later);
    Optional<List<Integer>> counted =
        GridWidths.count(
            circuit, FEW_VALUES, flat -> CompactLayout.smallest(flat, box, sizeBound, budget));
    if (counted.isPresent()) {
      return new GridLayout(circuit, counted.get(), full);
    }
    Layout layout = full.apply(budget);
    return new GridLayout(circuit, layout.widths(), later -> layout);
  }

  @Override
  public Circuit circuit() {
    return circuit;
  }

  @Override
  public List<Integer> widths() {
    return widths;
  }

  @Override
  public Built build(Budget budget) {
    return full.apply(budget).build(budget);
  }
}
