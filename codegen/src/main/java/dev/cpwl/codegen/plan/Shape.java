package dev.cpwl.codegen.plan;

/** How the code for one point is laid out. */
public enum Shape {
  /** Straight-line code in one method. */
  UNROLLED,
  /** Straight-line code in several methods, which share scratch memory. */
  SPLIT,
  /** A loop over a {@link Tape}. */
  TABLE,
  /** A {@link Tree}, with a tape for the points that are too near one of its planes. */
  TREE
}
