package dev.cpwl.synthesis.pieces;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A graph to be cut into pieces, in as few variables as it needs.
 *
 * @param walls forms of the graph's inputs, all at most 0 on its domain
 * @param basis each of the graph's inputs as a form of the function's own signals
 * @param metric whether the basis keeps distances, without which nothing can be called a crack
 */
public record Problem(
    Signature signature,
    Graph graph,
    List<Affine> walls,
    List<Affine> basis,
    BigFraction tolerance,
    boolean metric) {
  public Problem {
    walls = List.copyOf(walls);
    basis = List.copyOf(basis);
  }

  /** A whole function. With no tolerance it is listed in the span of the forms that it reads. */
  public static Problem of(Definition definition) {
    Graph graph = definition.graph();
    List<Affine> inputs = IntStream.range(0, graph.inputs()).mapToObj(Affine::ofVariable).toList();
    Problem plain =
        new Problem(
            definition.signature(),
            graph,
            definition.walls(),
            inputs,
            definition.tolerance(),
            true);
    return definition.tolerance().signum() > 0
        ? plain
        : Subspace.of(graph, definition.walls()).restrict(plain, Optional.empty());
  }

  public int dimension() {
    return graph.inputs();
  }

  /** The polyhedron of the walls. */
  Polyhedron domain() {
    return Polyhedron.space(dimension())
        .cutBy(walls.stream().map(wall -> Row.of(wall, dimension())).toList())
        .orElseThrow();
  }

  /** A form of a whole function's problem as one of the function's own inputs. */
  public Affine lift(Affine form) {
    return dimension() == signature.inputs() ? form : form.substitute(basis::get);
  }

  public List<Affine> lift(List<Row> rows) {
    return rows.stream().map(row -> lift(row.toAffine())).toList();
  }

  /**
   * Inputs of the function that give a point, if the basis reads inputs alone. It is in echelon
   * form, so each coordinate has an input of its own: the first that it reads.
   */
  public Optional<List<BigFraction>> inputsAt(Point point) {
    int inputs = signature.inputs();
    if (basis.stream().flatMapToInt(Affine::variables).anyMatch(signal -> signal >= inputs)) {
      return Optional.empty();
    }
    List<BigFraction> values = new ArrayList<>(Collections.nCopies(inputs, BigFraction.ZERO));
    List<BigFraction> coordinates = point.coordinates();
    IntStream.range(0, dimension())
        .forEach(i -> values.set(basis.get(i).variable(0), coordinates.get(i)));
    return Optional.of(values);
  }
}
