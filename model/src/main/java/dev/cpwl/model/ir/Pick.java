package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;

/**
 * One element of a {@code piecewise}: the value for the first arm of a branching that holds.
 *
 * @param branching an index into {@link Graph#branchings}; the elements of a vector share it
 * @param values one per arm, each read only where its arm is taken
 */
public record Pick(int branching, List<Affine> values) implements Node {
  public Pick {
    values = List.copyOf(values);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.pick(this);
  }
}
