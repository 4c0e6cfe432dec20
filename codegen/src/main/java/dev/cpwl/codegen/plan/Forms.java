package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Rounded forms, numbered in order. Those that round to the same numbers are stored once. */
final class Forms {
  private final Function<Affine, double[]> rounding;
  private final Map<Affine, Integer> exact = new HashMap<>();
  private final DistinctRows rows = new DistinctRows();

  /** The function rounds a form to its weights, followed by its constant. */
  Forms(Function<Affine, double[]> rounding) {
    this.rounding = rounding;
  }

  int number(Affine form) {
    return exact.computeIfAbsent(form, key -> rows.number(rounding.apply(form)));
  }

  double[] row(int number) {
    return rows.row(number);
  }

  /** How many numbers all the rows have. */
  long size() {
    return rows.count() == 0 ? 0 : (long) rows.count() * rows.row(0).length;
  }

  double[] flat() {
    return rows.flat();
  }
}
