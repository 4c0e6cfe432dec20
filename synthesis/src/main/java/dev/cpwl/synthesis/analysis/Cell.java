package dev.cpwl.synthesis.analysis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.work.Budget;
import java.util.List;
import java.util.Optional;

/** A region with an interior, in the form that geometry takes. */
record Cell(Polyhedron shape, List<Affine> laws, List<Row> rows) {
  static List<Cell> of(List<Region> regions, int inputs, Budget budget) {
    return budget.map("reading pieces", regions.size(), i -> of(regions.get(i), inputs)).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Cell> of(Region region, int inputs) {
    return inside(region.walls(), inputs)
        .filter(Polyhedron::isSolid)
        .map(shape -> new Cell(shape, region.laws(), rows(region.laws(), inputs)));
  }

  /** The points where some forms are all at most 0, if there are any. */
  static Optional<Polyhedron> inside(List<Affine> walls, int inputs) {
    return Polyhedron.space(inputs).cutBy(rows(walls, inputs));
  }

  static BoxIndex index(List<Cell> cells) {
    return new BoxIndex(cells.stream().map(cell -> cell.shape.box()).toList());
  }

  private static List<Row> rows(List<Affine> forms, int inputs) {
    return forms.stream().map(form -> Row.of(form, inputs)).toList();
  }
}
