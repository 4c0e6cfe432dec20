package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;

/**
 * One element of a {@code piecewise}: the value for the first arm of a branching that holds.
 *
 * @param branching an index into {@link Graph#branchings}; the elements of a vector share it
 * @param values one per arm, each read only where its arm is taken
 * @param range holds every value that is taken, as the range of a {@code scattered}'s data does
 */
public record Pick(int branching, List<Affine> values, Interval range) implements Node {
  public Pick {
    values = List.copyOf(values);
  }

  /** A pick whose range is not known. */
  public Pick(int branching, List<Affine> values) {
    this(branching, values, Interval.ALL);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.pick(this);
  }
}
