package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;

/**
 * A search by hyperplanes for a leaf of type {@code L}.
 *
 * <p>A leaf is proved only for points that clear every plane on the way to it: {@code |plane(x)| >=
 * margin}. Closer in, noisy regions reach across the plane and rounding may take the wrong side, so
 * the caller falls back on a method that needs no search.
 */
public record SearchTree<L>(Step<L> root, double margin) {
  /** A split or a leaf. */
  public sealed interface Step<L> {}

  /**
   * Goes {@code below} where the plane is negative, otherwise {@code above}.
   *
   * @param plane a form of the inputs whose weights have a Euclidean norm near 1
   */
  public record Split<L>(Affine plane, Step<L> below, Step<L> above) implements Step<L> {}

  /** The end of a search. */
  public record Leaf<L>(L value) implements Step<L> {}
}
