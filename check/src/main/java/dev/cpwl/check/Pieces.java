package dev.cpwl.check;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.meshes.MeshCheck;
import dev.cpwl.check.polyhedra.BoxProof;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Closed polyhedra with laws, proved to be a scope. A point where a case holds is in a piece with
 * the laws of the first such case. Any other point of the domain is in a piece too, and then within
 * the crack widths of a case with that piece's laws. A partial function's domain is their union.
 *
 * <p>So whatever is within some bound of every piece's laws keeps the guarantee with that bound.
 */
public final class Pieces {
  /** A closed polyhedron, and each output's affine map on it. */
  public record Piece(Cell cell, List<Affine> laws) {}

  final Scope scope;
  private final List<Piece> cases;
  private final List<Piece> pieces;

  private @Nullable List<Region> regions;

  Pieces(Scope scope, List<Piece> cases, List<Piece> pieces) {
    this.scope = scope;
    this.cases = cases;
    this.pieces = pieces;
  }

  public Scope scope() {
    return scope;
  }

  /** The pieces, in the scope's coordinates. */
  public synchronized List<Region> regions() {
    if (regions == null) {
      regions =
          scope.subject.budget.map(
              "writing down the pieces",
              pieces.size(),
              i ->
                  new Region(
                      pieces.get(i).cell.halfSpaces().stream().map(HalfSpace::toAffine).toList(),
                      pieces.get(i).laws));
    }
    return regions;
  }

  /** The pieces, in the signals that the scope reads. */
  public List<Region> liftedRegions() {
    return scope.basis.isIdentity()
        ? regions()
        : regions().stream()
            .map(
                r ->
                    new Region(
                        r.walls().stream().map(scope::lift).toList(),
                        r.laws().stream().map(scope::lift).toList()))
            .toList();
  }

  /** The walls of each case as it is written, in the signals that the scope reads. */
  List<List<Affine>> liftedCases() {
    return cases.stream()
        .map(
            piece ->
                piece.cell.halfSpaces().stream().map(wall -> scope.lift(wall.toAffine())).toList())
        .toList();
  }

  public List<Piece> list() {
    return pieces;
  }

  /** The same pieces, each in a box as narrow as its evidence shows, if it has any. */
  public Pieces boxed(List<Optional<BoxProof>> proofs) {
    require(proofs.size() == pieces.size(), "a piece has no box");
    return new Pieces(
        scope,
        cases,
        scope.subject.budget.map(
            "boxing the pieces",
            pieces.size(),
            i -> {
              Piece piece = pieces.get(i);
              return proofs
                  .get(i)
                  .map(proof -> new Piece(piece.cell.boxed(proof), piece.laws))
                  .orElse(piece);
            }));
  }

  /**
   * A circuit that a mesh shows to equal every law.
   *
   * @throws Rejection if it does not
   */
  public Match match(Circuit circuit, Mesh mesh) {
    require(circuit.inputs() == scope.graph().inputs(), "a circuit has other inputs");
    MeshCheck.check(regions(), scope.walls(), circuit, mesh, scope.subject.budget);
    return new Match(scope, scope.lift(circuit), 0, Optional.of(this));
  }

  /** The box of the function's inputs, if it holds the pieces. */
  public Obligations<List<Interval>> within(List<Interval> box) {
    List<Interval> given = List.copyOf(box);
    return lieIn(given).toProve(given);
  }

  /** The claims that a box of the function's inputs holds the pieces. */
  Obligations.Builder lieIn(List<Interval> box) {
    List<Interval> declared = scope.subject.box();
    require(box.size() == declared.size(), "the domain's box has other inputs");
    List<Affine> coordinates = scope.coordinates();
    List<Row> sides = new ArrayList<>();
    for (int input = 0; input < box.size(); input++) {
      if (!box.get(input).equals(declared.get(input))) {
        int axis = coordinates.indexOf(Affine.ofVariable(input));
        require(axis >= 0, "the domain leaves its box");
        box.get(input)
            .wallsOf(Affine.ofVariable(axis))
            .forEach(side -> sides.add(Row.of(side, coordinates.size())));
      }
    }
    Obligations.Builder claims = new Obligations.Builder();
    for (Piece piece : pieces) {
      scope.subject.budget.check();
      sides.forEach(
          side -> claims.inside(piece.cell, HalfSpace.of(side), "the domain leaves its box"));
    }
    return claims;
  }

  /** The claims that each output stays in its interval on every piece. */
  Obligations.Builder stayIn(List<Interval> ranges) {
    require(ranges.size() == scope.graph().outputs().size(), "an output has no range");
    Obligations.Builder claims = new Obligations.Builder();
    for (Piece piece : pieces) {
      scope.subject.budget.check();
      for (int output = 0; output < ranges.size(); output++) {
        ranges
            .get(output)
            .wallsOf(piece.laws.get(output))
            .forEach(end -> claims.atMostZero(piece.cell, end, "an output leaves its range"));
      }
    }
    return claims;
  }
}
