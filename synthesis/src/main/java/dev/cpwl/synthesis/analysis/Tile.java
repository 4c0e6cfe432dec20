package dev.cpwl.synthesis.analysis;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.List;
import java.util.Optional;

/** A closed convex piece of a function, as a polyhedron with an affine map for each output. */
record Tile(Polyhedron shape, List<Affine> maps, List<Row> rows) {
  static Optional<Tile> of(Region region, int inputs) {
    return inside(region.halfSpaces(), inputs)
        .map(shape -> new Tile(shape, region.maps(), rows(region.maps(), inputs)));
  }

  /** The points where some forms are all at most 0, if there are any. */
  static Optional<Polyhedron> inside(List<Affine> halfSpaces, int inputs) {
    return Polyhedron.space(inputs).cutBy(rows(halfSpaces, inputs));
  }

  private static List<Row> rows(List<Affine> forms, int inputs) {
    return forms.stream().map(form -> Row.of(form, inputs)).toList();
  }
}
