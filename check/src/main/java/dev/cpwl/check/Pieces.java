package dev.cpwl.check;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.circuits.Distance;
import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.meshes.MeshCheck;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Closed polyhedra with laws, proved to be a scope. A point where a case holds is in a piece with
 * the laws of the first such case. Any other point of the domain is in a piece too, and then within
 * the crack widths of a case with that piece's laws. A partial function's domain is their union.
 *
 * <p>So whatever is within some bound of every piece's laws keeps the guarantee with that bound.
 */
public final class Pieces {
  record Piece(AdvisedCell cell, List<Affine> laws) {}

  final Scope scope;
  private final List<Piece> cases;
  private final List<Piece> pieces;
  private @Nullable List<AdvisedCell> boxed;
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
                      pieces.get(i).cell.walls().stream().map(HalfSpace::toAffine).toList(),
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
        .map(piece -> piece.cell.walls().stream().map(wall -> scope.lift(wall.toAffine())).toList())
        .toList();
  }

  private synchronized List<AdvisedCell> boxed() {
    if (boxed == null) {
      boxed =
          scope.subject.budget.map(
              "boxing the pieces",
              pieces.size(),
              i -> pieces.get(i).cell.cut(List.of()).tighten().cut(List.of()));
    }
    return boxed;
  }

  /**
   * A bound, up to a limit, on how far a circuit's output is from an output's laws; or infinity.
   */
  public double distance(Circuit circuit, int own, int output, double limit) {
    require(circuit.inputs() == scope.graph().inputs(), "a circuit has other inputs");
    Distance distance = Distance.of(circuit, own);
    List<AdvisedCell> cells =
        circuit.inputs() > 1 ? boxed() : pieces.stream().map(Piece::cell).toList();
    return scope
        .subject
        .budget
        .map(
            "proving",
            cells.size(),
            i -> distance.on(cells.get(i).cut(List.of()), pieces.get(i).laws.get(output), limit))
        .stream()
        .reduce(0.0, Math::max);
  }

  /** A circuit in the scope's coordinates, if it is shown to be within a limit of every law. */
  public Optional<Match> match(Circuit circuit, double limit) {
    int outputs = scope.graph().outputs().size();
    require(circuit.outputs().size() == outputs, "a circuit has other outputs");
    double error = 0;
    for (int output = 0; output < outputs && error <= limit; output++) {
      error = Math.max(error, distance(circuit, output, output, limit));
    }
    return error <= limit
        ? Optional.of(new Match(scope, scope.lift(circuit), error, Optional.of(this)))
        : Optional.empty();
  }

  /**
   * A circuit that a mesh shows to equal every law.
   *
   * @throws Rejection if it does not
   */
  public Match match(Circuit circuit, Mesh mesh) {
    require(circuit.inputs() == scope.graph().inputs(), "a circuit has other inputs");
    MeshCheck.check(
        regions(), scope.walls(), circuit, mesh, scope.subject.prover, scope.subject.budget);
    return new Match(scope, scope.lift(circuit), 0, Optional.of(this));
  }

  /** Whether a box of the function's inputs holds the pieces. */
  public boolean liesIn(List<Interval> box) {
    List<Affine> coordinates = scope.coordinates();
    List<Affine> sides = new ArrayList<>();
    for (int input = 0; input < scope.subject.box().size(); input++) {
      if (!box.get(input).equals(scope.subject.box().get(input))) {
        int axis = coordinates.indexOf(Affine.ofVariable(input));
        if (axis < 0) {
          return false;
        }
        sides.addAll(box.get(input).wallsOf(Affine.ofVariable(axis)));
      }
    }
    return sides.isEmpty() || allWithin(boxed(), piece -> sides);
  }

  /** Whether an output stays in an interval on every piece. */
  boolean staysIn(int output, Interval range) {
    return allWithin(
        pieces.stream().map(Piece::cell).toList(),
        i -> range.wallsOf(pieces.get(i).laws.get(output)));
  }

  /**
   * Makes the ranges of a block's results known to the blocks that read them.
   *
   * @throws Rejection if a result leaves its range
   */
  public void share(List<Interval> ranges) {
    for (int output = 0; output < ranges.size(); output++) {
      Affine result = scope.results.get(output);
      require(
          result.isVariable() && staysIn(output, ranges.get(output)), "a block leaves its range");
      scope.subject.narrow(result.variable(0), ranges.get(output));
    }
  }

  private boolean allWithin(List<AdvisedCell> cells, IntFunction<List<Affine>> walls) {
    IntFunction<Boolean> within =
        i -> {
          AdvisedCell cell = cells.get(i).cut(List.of());
          return walls.apply(i).stream()
              .allMatch(wall -> cell.implies(HalfSpace.of(cell.formOf(wall))));
        };
    return !scope.subject.budget.map("checking the ranges", cells.size(), within).contains(false);
  }
}
