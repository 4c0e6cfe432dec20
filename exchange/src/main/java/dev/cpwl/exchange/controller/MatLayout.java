package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.Tracking;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways in which a MATLAB value holds regions {@code A x <= b -> F x + g}. */
final class MatLayout {
  /** The names of A, b, F and g in a struct. */
  private static final List<List<String>> FIELDS =
      List.of(
          List.of("H", "K", "F", "G"), List.of("A", "b", "F", "g"), List.of("A", "b", "F", "G"));

  private MatLayout() {}

  /** Rows of a matrix, from one up to another, each with its number in a vector. */
  record Rows(MatValue matrix, MatValue vector, int from, int to) {
    Rows(MatValue matrix, MatValue vector) {
      this(matrix, vector, 0, vector.size());
    }
  }

  /** One region's A and b, and its F and g. */
  record Entry(Rows halfSpaces, Rows maps) {}

  /**
   * A controller that was found.
   *
   * @param lowestCost the part of the value that says that the cheapest region counts, if one does
   */
  record Found(
      MatValue value, int regions, IntFunction<Entry> region, Optional<String> lowestCost) {
    Found(MatValue value, int regions, IntFunction<Entry> region) {
      this(value, regions, region, Optional.empty());
    }

    /** MPT2 keeps the sizes from before it appended to the state in {@code sysStruct.dims}. */
    Tracking tracking(int inputs) {
      int mode = value.count("probStruct", "tracking");
      boolean incremental =
          mode == 1 || (value.has("sysStruct") && value.field("sysStruct").has("dumode"));
      int controls = value.count("details", "dims", "nu");
      if (mode == 0) {
        return Tracking.of(incremental, inputs, inputs - controls, controls, 0);
      }
      int states = value.count("sysStruct", "dims", "nx");
      return Tracking.of(
          incremental, inputs, states, controls, inputs - states - (incremental ? controls : 0));
    }
  }

  static Optional<Found> of(MatValue value) {
    if (value.has("Pn", "Fi", "Gi")) {
      return Optional.of(mpt2(value));
    }
    if (value.has("H", "K", "F", "G", "i1", "i2")) {
      return Optional.of(stacked(value));
    }
    if (namesIn(value).isPresent()) {
      return Optional.of(new Found(value, value.size(), region -> fields(value, region)));
    }
    if (!value.isCell() || value.size() == 0) {
      return Optional.empty();
    }
    if (namesIn(value.cell(0)).isPresent() && of(value.cell(0)).orElseThrow().regions() == 1) {
      return Optional.of(
          new Found(value, value.size(), region -> fields(single(value.cell(region)), 0)));
    }
    int rows = value.rows();
    IntFunction<Entry> row =
        region ->
            new Entry(
                new Rows(value.cell(region), value.cell(rows + region)),
                new Rows(value.cell(2 * rows + region), value.cell(3 * rows + region)));
    // A list such as {5, 10, 15, 20} has the sizes of one region in one input.
    boolean list = isTableOfNumbers(value) && (rows == 1 || value.columns() > 4);
    return value.columns() >= 4
            && value.size() == rows * value.columns()
            && !list
            && fits(row.apply(0))
        ? Optional.of(new Found(value, rows, row))
        : Optional.empty();
  }

  /**
   * Whether it is a cell array of single numbers, which is a controller only for want of another.
   */
  static boolean isTableOfNumbers(MatValue value) {
    return value.isCell()
        && IntStream.range(0, value.size())
            .mapToObj(value::cell)
            .allMatch(cell -> cell.isMatrix() && cell.size() == 1);
  }

  /**
   * Whether four matrices have the sizes of a region, so that other cell arrays are passed over.
   */
  private static boolean fits(Entry first) {
    return Stream.of(first.halfSpaces, first.maps)
            .allMatch(
                rows ->
                    rows.matrix.isMatrix()
                        && rows.vector.isMatrix()
                        && rows.matrix.rows() == rows.to)
        && first.maps.to > 0
        && (first.halfSpaces.to == 0
            || first.halfSpaces.matrix.columns() == first.maps.matrix.columns());
  }

  private static MatValue single(MatValue struct) {
    if (struct.size() != 1) {
      throw struct.malformed("must be one region");
    }
    return struct;
  }

  private static Optional<List<String>> namesIn(MatValue struct) {
    return FIELDS.stream().filter(struct.fields()::containsAll).findFirst();
  }

  private static Entry fields(MatValue struct, int region) {
    List<MatValue> parts =
        namesIn(struct).orElse(FIELDS.get(0)).stream()
            .map(name -> struct.field(name, region))
            .toList();
    return new Entry(new Rows(parts.get(0), parts.get(1)), new Rows(parts.get(2), parts.get(3)));
  }

  /** MPT2's polytope holds one region itself, and several in its Array. */
  private static Found mpt2(MatValue ctrl) {
    MatValue polytopes = single(ctrl).field("Pn");
    boolean several = polytopes.has("Array") && polytopes.field("Array").size() > 0;
    MatValue list = several ? polytopes.field("Array") : polytopes;
    for (MatValue maps : List.of(ctrl.field("Fi"), ctrl.field("Gi"))) {
      if (maps.size() != list.size() && !polytopes.isOpaque()) {
        throw maps.malformed("has " + maps.size() + " entries for " + list.size() + " regions");
      }
    }
    IntFunction<Entry> entry =
        region -> {
          MatValue polytope = list.isCell() ? list.cell(region) : list;
          int element = list.isCell() ? 0 : region;
          if (polytope.isOpaque()) {
            throw MatImport.opaque(polytope);
          }
          return new Entry(
              new Rows(polytope.field("H", element), polytope.field("K", element)),
              new Rows(ctrl.field("Fi").cell(region), ctrl.field("Gi").cell(region)));
        };
    boolean overlaps =
        ctrl.has("overlaps")
            && ctrl.field("overlaps").size() == 1
            && ctrl.field("overlaps").number(0) != 0;
    return new Found(
        ctrl, list.size(), entry, overlaps ? Optional.of("overlaps = 1") : Optional.empty());
  }

  /**
   * The Hybrid Toolbox stacks all regions, and gives each one's first and last inequality from 1.
   */
  private static Found stacked(MatValue controller) {
    if (controller.size() > 1) {
      throw controller
          .file()
          .malformed(
              ModelFile.quote(controller.place())
                  + " holds several partitions, of which the lowest cost wins",
              "design the controller with the infinity norm, whose overlaps the toolbox removes");
    }
    MatValue first = controller.field("i1");
    MatValue last = controller.field("i2");
    MatValue offsets = controller.field("G");
    int regions = first.size();
    if (regions == 0 || last.size() != regions || offsets.size() % regions != 0) {
      throw controller.malformed("must have as many numbers in i1, in i2 and in G for each region");
    }
    int outputs = offsets.size() / regions;
    return new Found(
        controller,
        regions,
        region ->
            new Entry(
                new Rows(
                    controller.field("H"),
                    controller.field("K"),
                    (int) first.number(region) - 1,
                    (int) last.number(region)),
                new Rows(
                    controller.field("F"), offsets, region * outputs, (region + 1) * outputs)));
  }
}
