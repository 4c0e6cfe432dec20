package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.trees.DomainTestCheck;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Walk;
import dev.cpwl.synthesis.geometry.FarkasProver;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Builds the test of a function's domain. One polyhedron is tested by its half-spaces, with a
 * search among them if they are many. A union gets a search for the polyhedra near the point.
 */
public final class DomainTests {
  /** Up to this many facets that read several inputs are tested one after the other. */
  private static final int FEW_FACETS = 24;

  private DomainTests() {}

  /** A checked test of the union of some polyhedra, within a function's declared half-spaces. */
  public static DomainTestCheck.Result of(
      Definition function,
      List<List<Affine>> polyhedra,
      Precision precision,
      Optimize optimize,
      Budget budget) {
    Walk walk = new Walk(precision, Collections.nCopies(function.graph().inputs(), 0.0));
    return polyhedra.size() == 1
        ? ofPolyhedron(walk, function.halfSpaces(), polyhedra.get(0), optimize, budget)
        : ofUnion(walk, function.halfSpaces(), polyhedra, optimize, budget);
  }

  private static DomainTestCheck.Result ofUnion(
      Walk walk,
      List<Affine> declared,
      List<List<Affine>> polyhedra,
      Optimize optimize,
      Budget budget) {
    List<Cell> cells =
        budget.map(
            "building the search",
            polyhedra.size(),
            i -> {
              Cell cell = cellOf(walk, Stream.concat(polyhedra.get(i).stream(), declared.stream()));
              return new FarkasProver(cell).boxProof().map(cell::boxed).orElse(cell);
            });
    int allowance = optimize == Optimize.SIZE ? 1 : cells.size() / (walk.inputs() <= 3 ? 1 : 4);
    return new ListLeaves(DomainTestCheck.ofUnion(walk, declared, polyhedra, cells))
        .search(SampledRegion.all(cells, WorkLimit.none(), budget), allowance, budget);
  }

  private static DomainTestCheck.Result ofPolyhedron(
      Walk walk, List<Affine> declared, List<Affine> polyhedron, Optimize optimize, Budget budget) {
    Set<Affine> written = Set.copyOf(declared);
    List<Affine> slanted =
        polyhedron.stream().filter(side -> side.size() > 1 && !written.contains(side)).toList();
    if (slanted.size() > FEW_FACETS && optimize == Optimize.SPEED) {
      Cell whole = cellOf(walk, Stream.concat(declared.stream(), polyhedron.stream()));
      double[] centre = new FarkasProver(whole).estimateCentre();
      if (whole.box().isBounded() && Box.at(centre).isInside(whole.halfSpaces())) {
        List<BigFraction> apex = Arrays.stream(centre).mapToObj(BigFraction::from).toList();
        DomainTestCheck check = DomainTestCheck.ofFacets(walk, declared, polyhedron, slanted, apex);
        return FacetSearch.search(check, slanted, centre, budget);
      }
    }
    return DomainTestCheck.plain(walk, declared, polyhedron);
  }

  private static Cell cellOf(Walk walk, Stream<Affine> halfSpaces) {
    return Cell.space(walk.inputs()).cutBy(halfSpaces.distinct().toList());
  }
}
