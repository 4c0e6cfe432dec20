package dev.cpwl.check.cover;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** Intervals of one variable, as cells. */
final class Cells {
  private Cells() {}

  static HalfSpace atMost(int end) {
    return HalfSpace.of(Row.of(Affine.ofVariable(0).plus(BigFraction.of(-end)), 1));
  }

  static HalfSpace atLeast(int end) {
    return HalfSpace.of(atMost(end).row().negate());
  }

  static Cell between(int low, int high) {
    return Cell.space(1).cut(List.of(atLeast(low), atMost(high)));
  }
}
