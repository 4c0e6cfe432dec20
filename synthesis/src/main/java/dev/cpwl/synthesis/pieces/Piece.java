package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.List;
import java.util.Optional;

/**
 * A convex set on which each output is affine. The maps hold on its closure.
 *
 * @param rows the affine maps again, in the form that polyhedra take
 * @param choices the arms that lead to it, outermost first
 */
public record Piece(Polyhedron shape, List<Affine> maps, List<Row> rows, List<ArmChoice> choices) {
  public Piece {
    maps = List.copyOf(maps);
    rows = List.copyOf(rows);
    choices = List.copyOf(choices);
  }

  public static Piece of(Polyhedron shape, List<Affine> maps, List<ArmChoice> choices) {
    List<Row> rows = maps.stream().map(map -> Row.of(map, shape.dimension())).toList();
    return new Piece(shape, maps, rows, choices);
  }

  /** The same piece with a slightly larger shape. */
  public Piece over(Polyhedron larger) {
    return new Piece(larger, maps, rows, choices);
  }

  public Affine affineMap(int output) {
    return maps.get(output);
  }

  public Row row(int output) {
    return rows.get(output);
  }

  /** The shape with its boundary. */
  public Polyhedron closure() {
    return shape.closure();
  }

  public boolean isUnbounded() {
    return !shape.box().isBounded();
  }

  /** Where the closures of two pieces meet, if they do. */
  public Optional<Polyhedron> meet(Piece other) {
    return closure().cutBy(other.shape.facets());
  }
}
