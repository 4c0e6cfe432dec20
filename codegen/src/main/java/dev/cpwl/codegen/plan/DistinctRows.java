package dev.cpwl.codegen.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows of numbers, each kept once and numbered in order. Rows are the same if their bits are. */
final class DistinctRows {
  /** An array as a key. A {@code DoubleBuffer} would hash each number's whole part alone. */
  private static final class Key {
    private final double[] row;

    Key(double[] row) {
      this.row = row;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && Arrays.equals(row, that.row);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(row);
    }
  }

  private final Map<Key, Integer> numbers = new HashMap<>();
  private final List<double[]> rows = new ArrayList<>();

  /** The number of a row, which is added if it is new. */
  int number(double[] row) {
    int number = numbers.computeIfAbsent(new Key(row), unseen -> rows.size());
    if (number == rows.size()) {
      rows.add(row);
    }
    return number;
  }

  double[] row(int number) {
    return rows.get(number);
  }

  int count() {
    return rows.size();
  }

  double[] flat() {
    return rows.stream().flatMapToDouble(Arrays::stream).toArray();
  }
}
