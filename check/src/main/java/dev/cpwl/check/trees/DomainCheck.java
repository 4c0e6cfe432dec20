package dev.cpwl.check.trees;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.DomainTest;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Checks a domain test: it accepts all of the domain, by any rounded walk, and nothing else. Within
 * the declared walls, a partial function's domain is the union of its regions, or one polyhedron
 * that is shown to hold its cases and to be within the crack widths of them.
 */
public final class DomainCheck {
  private final Definition function;
  private final List<List<Affine>> cases;
  private final AdvisedCell space;
  private final Budget budget;
  private List<List<Affine>> parts;

  /**
   * Takes polyhedra by their walls; none of either sort if the function is not partial.
   *
   * @param regions the cases and the forgiven cracks
   */
  public DomainCheck(
      Definition function,
      List<List<Affine>> cases,
      List<List<Affine>> regions,
      Prover prover,
      Budget budget) {
    this.function = function;
    this.cases = cases;
    this.space = AdvisedCell.space(function.graph().inputs(), prover);
    this.budget = budget;
    this.parts = regions.isEmpty() ? List.of(List.of()) : regions;
  }

  public Definition function() {
    return function;
  }

  public List<List<Affine>> cases() {
    return cases;
  }

  /** The polyhedra whose union is the domain, within the declared walls. */
  public List<List<Affine>> parts() {
    return parts;
  }

  /** Takes the polyhedron of some walls for the domain, if the evidence holds. */
  public boolean admit(List<Affine> hull, Complex evidence) {
    return admit(hull, check -> check.holds(evidence));
  }

  /** The same with the other sort of evidence. */
  public boolean admit(List<Affine> hull, Plots evidence) {
    return admit(hull, check -> check.holds(evidence));
  }

  private boolean admit(List<Affine> hull, Predicate<HullCheck> evidence) {
    boolean holds = evidence.test(new HullCheck(function, cases, hull, space, budget));
    parts = holds ? List.of(List.copyOf(hull)) : parts;
    return holds;
  }

  /**
   * Returns if a test is right.
   *
   * @throws Rejection if it may not be
   */
  public void require(DomainTest test) {
    Descent<List<List<Affine>>> descent = Descent.of(test.root(), space, leaf -> leaf, budget);
    Set<Affine> tested = Set.copyOf(test.walls());
    if (!all(parts.size(), i -> accepts(test, descent, parts.get(i)))) {
      throw new Rejection("the domain test leaves out a part of the domain");
    }
    Set<Set<Affine>> known =
        parts.stream().map(part -> without(part, tested)).collect(Collectors.toSet());
    List<Affine> walls = parts.size() == 1 ? List.copyOf(without(parts.get(0), tested)) : List.of();
    boolean strict =
        parts.size() == 1
            ? all(walls.size(), i -> enforces(test, descent, walls.get(i)))
            : test.root()
                .leaves()
                .flatMap(List::stream)
                .distinct()
                .allMatch(listed -> known.contains(without(listed, tested)));
    if (!strict || !tested.containsAll(function.walls())) {
      throw new Rejection("the domain test accepts points outside the domain");
    }
  }

  /** Whether a part is within the walls, and within a polyhedron at each leaf that it can reach. */
  private boolean accepts(DomainTest test, Descent<List<List<Affine>>> descent, List<Affine> part) {
    Set<Affine> own = new HashSet<>(part);
    own.addAll(function.walls());
    if (own.containsAll(test.walls()) && test.root().equals(DomainTest.EVERYWHERE)) {
      return true;
    }
    AdvisedCell cell =
        space
            .cutBy(part)
            .cutBy(without(function.walls(), Set.copyOf(part)).stream().toList())
            .tighten();
    return without(test.walls(), own).stream()
            .allMatch(w -> cell.implies(HalfSpace.of(cell.formOf(w))))
        && descent.all(
            cell,
            Sides.Grown.of(test.walk(), cell.box()),
            (patch, leaf) -> leaf.stream().anyMatch(own::containsAll) || patch.isEmpty());
  }

  /** Whether no point beyond a wall is in a polyhedron at a leaf that it can reach. */
  private boolean enforces(DomainTest test, Descent<List<List<Affine>>> descent, Affine wall) {
    AdvisedCell beyond =
        space.cutBy(test.walls()).cut(HalfSpace.of(space.formOf(wall)).complement());
    return descent.all(
        beyond,
        Sides.Grown.of(test.walk(), beyond.box()),
        (patch, leaf) ->
            leaf.stream()
                .allMatch(listed -> listed.contains(wall) || patch.cutBy(listed).isEmpty()));
  }

  private static Set<Affine> without(List<Affine> walls, Set<Affine> others) {
    return walls.stream().filter(wall -> !others.contains(wall)).collect(Collectors.toSet());
  }

  private boolean all(int count, IntPredicate holds) {
    return budget.all("checking the domain", count, holds);
  }
}
