package dev.cpwl.check;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Evidence for the domain of a partial function: polyhedra that hold every case, and no point that
 * is farther from the cases than the crack widths. Each surrounds a <em>core</em>, which is a case
 * or the hull. The distances of a region from the hull and of the hull from the cases add up.
 */
public record PartialDomain(Optional<Hull> hull, List<CoreNeighbourhood> regions) {
  /**
   * A polyhedron that the cases fill but for cracks.
   *
   * @param holds for each case that it holds, a certificate for each half-space of the polyhedron
   */
  public record Hull(Proximity filled, Map<Integer, List<Farkas>> holds) {
    public Hull {
      holds =
          holds.entrySet().stream()
              .collect(
                  Collectors.toUnmodifiableMap(
                      Map.Entry::getKey, own -> List.copyOf(own.getValue())));
    }
  }

  /**
   * A polyhedron round a core.
   *
   * @param core the number of a case, or the count of the cases for the hull
   * @param holds a certificate on the core for each half-space of the polyhedron
   */
  public record CoreNeighbourhood(int core, Proximity near, List<Farkas> holds) {
    public CoreNeighbourhood {
      holds = List.copyOf(holds);
    }
  }

  public PartialDomain {
    regions = List.copyOf(regions);
  }

  /**
   * What the evidence shows.
   *
   * @param parts the half-spaces of each, as forms of the function's inputs
   * @param distance the most that a point of one is from the cases
   */
  record Shown(List<List<Affine>> parts, double distance) {}

  Shown check(Pieces pieces) {
    List<Cell> cases = pieces.list().stream().map(Pieces.Piece::cell).toList();
    double inner = hull.map(own -> distanceOf(own, cases, pieces.scope)).orElse(0.0);
    List<Cell> cores = new ArrayList<>(cases);
    hull.ifPresent(own -> cores.add(own.filled.region()));
    double farthest = pieces.gapDistance;
    BitSet held = new BitSet();
    List<Cell> parts = new ArrayList<>();
    for (CoreNeighbourhood region : regions) {
      pieces.scope.subject.budget.check();
      Cell core = element(cores, region.core, "core");
      double distance = pieces.scope.distance(region.near, Set.of(core)::contains);
      distance = Errors.add(region.core < cases.size() ? 0 : inner, distance);
      farthest = Math.max(farthest, distance);
      require(distance <= 1, "the domain reaches beyond the crack widths");
      requireClosed(region.near.region());
      require(core.liesIn(region.near.region(), region.holds), "the domain leaves out a case");
      held.set(region.core);
      parts.add(region.near.region());
    }
    hull.ifPresent(own -> own.holds.keySet().forEach(held::set));
    require(held.cardinality() == cores.size(), "the domain leaves out a case");
    parts.addAll(pieces.gaps);
    return new Shown(
        parts.stream()
            .map(
                part ->
                    part.halfSpaces().stream().map(h -> pieces.scope.lift(h.toAffine())).toList())
            .toList(),
        farthest);
  }

  private static double distanceOf(Hull hull, List<Cell> cases, Scope scope) {
    Cell whole = hull.filled.region();
    requireClosed(whole);
    List<Map.Entry<Integer, List<Farkas>>> holds = List.copyOf(hull.holds.entrySet());
    require(
        scope.subject.budget.all(
            "checking the domain",
            holds.size(),
            i ->
                element(cases, holds.get(i).getKey(), "case")
                    .liesIn(whole, holds.get(i).getValue())),
        "the domain leaves out a case");
    return scope.distance(hull.filled, Set.copyOf(cases)::contains);
  }

  private static void requireClosed(Cell cell) {
    require(
        cell.halfSpaces().stream().noneMatch(side -> side.strict()),
        "a part of the domain is open");
  }
}
