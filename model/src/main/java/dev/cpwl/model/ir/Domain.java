package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;

/**
 * Where a function is defined: the points inside all half-spaces and, if there are regions, inside
 * one of them. A half-space is given by a form of the inputs that is at most 0 in it.
 *
 * @param regions empty unless the function is partial. Their union holds its cases, the cracks
 *     between those, and a thin rim around them. There is just one if the cases fill a convex set.
 * @param box an interval per input, which together hold the domain
 */
public record Domain(List<Affine> halfSpaces, List<List<Affine>> regions, List<Interval> box) {
  public Domain {
    halfSpaces = List.copyOf(halfSpaces);
    regions = regions.stream().map(List::copyOf).toList();
    box = List.copyOf(box);
  }

  /** The polyhedra whose union it is, within the declared half-spaces. */
  public List<List<Affine>> polyhedra() {
    return regions.isEmpty() ? List.of(List.of()) : regions;
  }

  /** Whether nothing restricts the inputs. */
  public boolean isEverywhere() {
    return halfSpaces.isEmpty() && regions.isEmpty();
  }

  /** The condition on the inputs that holds exactly in the domain. */
  public Condition condition() {
    Condition declared = Condition.inside(halfSpaces);
    Condition union = new Condition.Any(regions.stream().map(Condition::inside).toList());
    return regions.isEmpty() ? declared : new Condition.All(List.of(declared, union));
  }
}
