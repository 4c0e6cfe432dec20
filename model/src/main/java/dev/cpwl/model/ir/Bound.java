package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;
import java.util.stream.Stream;

/**
 * A max or a min that is applied to an output.
 *
 * @param limit a constant or one input
 */
public record Bound(Extremum.Kind kind, Affine limit) {
  /** Whether a form is a constant or one input. */
  public static boolean isLimit(Affine form, int inputs) {
    return form.isConstant() || (form.isVariable() && form.variable(0) < inputs);
  }

  /** The bounds that keep a value within a range. */
  public static List<Bound> within(Interval range) {
    return Stream.concat(
            range.high().stream().map(high -> new Bound(Extremum.Kind.MIN, Affine.of(high))),
            range.low().stream().map(low -> new Bound(Extremum.Kind.MAX, Affine.of(low))))
        .toList();
  }

  /** The bounds that make up a tree's clamp, in the order that they are applied. */
  public static List<Bound> of(ValueTree.Clamp clamp) {
    return Stream.concat(
            clamp.ceilings().stream().map(ceiling -> new Bound(Extremum.Kind.MIN, ceiling)),
            clamp.floors().stream().map(floor -> new Bound(Extremum.Kind.MAX, floor)))
        .toList();
  }

  /** This bound applied to a lattice form, as a lattice form. */
  public Lattice around(Lattice inner) {
    List<Affine> more = List.of(limit);
    ValueTree.Clamp clamp =
        kind == Extremum.Kind.MAX
            ? new ValueTree.Clamp(more, List.of())
            : new ValueTree.Clamp(List.of(), more);
    return clamp.around(inner);
  }
}
