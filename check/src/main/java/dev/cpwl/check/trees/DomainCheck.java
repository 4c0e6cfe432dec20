package dev.cpwl.check.trees;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import java.util.List;
import java.util.function.Predicate;

/**
 * Within the declared half-spaces, a partial function's domain is the union of its regions, or one
 * polyhedron that is shown to hold its cases and to be within the crack widths of them.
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
}
