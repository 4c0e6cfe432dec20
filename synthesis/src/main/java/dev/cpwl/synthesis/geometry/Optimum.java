package dev.cpwl.synthesis.geometry;

import org.apache.commons.numbers.fraction.BigFraction;

/** What maximising a form over a closed polyhedron gave. */
public sealed interface Optimum {
  /** The polyhedron has no point. */
  record Infeasible() implements Optimum {}

  /** The form grows without limit along a direction. */
  record Unbounded(Point direction) implements Optimum {}

  /** The largest value, and a point that has it. */
  record Attained(BigFraction value, Point point) implements Optimum {}
}
