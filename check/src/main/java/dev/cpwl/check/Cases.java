package dev.cpwl.check;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.pieces.Replay;
import dev.cpwl.check.polyhedra.BoxProof;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Obligations;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A scope cut into cases and gaps. Each point where the scope has a value is in a case whose maps
 * give it.
 */
public final class Cases {
  private final Scope scope;
  private final List<Replay.Case> cases;
  private final List<Replay.UncoveredCell> gaps;

  /**
   * Evidence that a case adds nothing.
   *
   * @param cover of the case by its {@link #agreement} with each of the others
   */
  public record Redundancy(int redundant, List<Integer> others, Cover cover) {
    public Redundancy {
      others = List.copyOf(others);
    }
  }

  private Cases(Scope scope, List<Replay.Case> cases, List<Replay.UncoveredCell> gaps) {
    this.scope = scope;
    this.cases = cases;
    this.gaps = gaps;
  }

  /**
   * The cases that some steps lead to.
   *
   * @param inner a point of the domain's interior, if it has one, and otherwise any point
   */
  public static Obligations<Cases> of(
      Scope scope, List<ListingStep> steps, List<BigFraction> inner) {
    List<BigFraction> point = List.copyOf(inner);
    require(
        point.size() == scope.graph().inputs(), "a point has another dimension than its domain");
    boolean fullDimensional =
        scope.halfSpaces().stream()
            .allMatch(side -> side.evaluate(point::get).signum() < (side.isConstant() ? 1 : 0));
    Obligations.Builder claims = new Obligations.Builder();
    Replay.CasesAndGaps found =
        Replay.of(
            scope.graph(),
            scope.domain(),
            fullDimensional,
            List.copyOf(steps),
            claims,
            scope.subject.budget);
    List<Replay.UncoveredCell> gaps =
        found.gaps().stream()
            .map(
                gap ->
                    new Replay.UncoveredCell(
                        toCover(gap.cell(), scope, fullDimensional), gap.arms()))
            .toList();
    return claims.toProve(new Cases(scope, found.cases(), gaps));
  }

  /**
   * The part of a gap that must be shown to be near the cases. A partial function's gap joins the
   * domain with its boundary, so that is its closure. In a full-dimensional domain the interior is
   * enough, since each boundary point is a limit of points near a case.
   */
  private static Cell toCover(Cell gap, Scope scope, boolean fullDimensional) {
    if (scope.isPartial()) {
      return gap.closure();
    }
    return fullDimensional ? gap.interior() : gap;
  }

  public List<Replay.Case> list() {
    return cases;
  }

  public List<Replay.UncoveredCell> gaps() {
    return gaps;
  }

  /** The same cases, each in a box as narrow as its evidence shows, if it has any. */
  public Cases boxed(List<Optional<BoxProof>> proofs) {
    List<Optional<BoxProof>> given = List.copyOf(proofs);
    require(given.size() == cases.size(), "a piece has no box");
    return new Cases(
        scope,
        scope.subject.budget.map(
            "boxing the pieces",
            cases.size(),
            i -> {
              Replay.Case own = cases.get(i);
              Cell cell = given.get(i).map(own.cell()::boxed).orElse(own.cell());
              return new Replay.Case(cell, own.maps(), own.arms());
            }),
        gaps);
  }

  /** The part of another case where its maps have the values of one case's. */
  public Cell agreement(int own, int other) {
    Replay.Case rival = element(cases, other, "case");
    return rival.cell().whereEqual(element(cases, own, "case").maps(), rival.maps());
  }

  /** The cases that are left without some that the rest make redundant. */
  public Cases without(List<Redundancy> proofs) {
    List<Redundancy> given = List.copyOf(proofs);
    BitSet dropped = new BitSet();
    given.forEach(proof -> dropped.set(Rejection.index(proof.redundant, cases.size(), "case")));
    for (Redundancy proof : given) {
      List<Cell> others = proof.others.stream().map(i -> agreement(proof.redundant, i)).toList();
      require(proof.others.stream().noneMatch(dropped::get), "a case lies in one that was dropped");
      proof.cover.require(cases.get(proof.redundant).cell(), others, scope.subject.budget);
    }
    return new Cases(
        scope,
        IntStream.range(0, cases.size()).filter(i -> !dropped.get(i)).mapToObj(cases::get).toList(),
        gaps);
  }

  /** The pieces, given that each gap in turn is within the crack widths of the cases. */
  @SuppressWarnings("ReferenceEquality") // a proof is about the very cell that it was made for
  public Pieces covered(List<Proximity> proofs) {
    List<Proximity> given = List.copyOf(proofs);
    require(given.size() == gaps.size(), "a gap is not covered");
    IdentityHashMap<Cell, Replay.Case> byCell = new IdentityHashMap<>();
    cases.forEach(own -> byCell.put(own.cell(), own));
    double distance = 0;
    for (int i = 0; i < gaps.size(); i++) {
      Replay.UncoveredCell gap = gaps.get(i);
      require(given.get(i).region() == gap.cell(), "a gap is not covered");
      distance =
          Math.max(
              distance,
              scope.distance(
                  given.get(i),
                  cell -> Optional.ofNullable(byCell.get(cell)).filter(gap::admits).isPresent()));
    }
    return new Pieces(
        scope,
        cases.stream().map(own -> new Pieces.Piece(own.cell(), own.maps())).toList(),
        gaps.stream().map(Replay.UncoveredCell::cell).toList(),
        distance);
  }
}
