package dev.cpwl.codegen.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** All of a plan's curves in two arrays, so that one method searches any of them. */
public final class SegmentPool {
  /** The numbers in a row: start, height and slope. */
  public static final int ROW = 3;

  private final Map<Segments, Integer> firstBuckets = new LinkedHashMap<>();

  public SegmentPool(Plan plan) {
    int next = 0;
    for (Segments table : plan.tables()) {
      firstBuckets.put(table, next);
      next += table.buckets().firstRows().size();
    }
  }

  /** The shift, the lowest and highest keys, what turns a key into an index, and the probes. */
  public List<Integer> arguments(Segments table) {
    Buckets buckets = table.buckets();
    int base = Objects.requireNonNull(firstBuckets.get(table)) - buckets.lowKey();
    return List.of(buckets.shift(), buckets.lowKey(), buckets.highKey(), base, buckets.probes());
  }

  public double[] rows() {
    return firstBuckets.keySet().stream()
        .flatMap(table -> table.rows().stream())
        .flatMapToDouble(row -> DoubleStream.of(row.start(), row.height(), row.slope()))
        .toArray();
  }

  /** For each bucket, where in {@link #rows} its search starts. */
  public int[] buckets() {
    IntStream.Builder offsets = IntStream.builder();
    int before = 0;
    for (Segments table : firstBuckets.keySet()) {
      for (int row : table.buckets().firstRows()) {
        offsets.add(ROW * (before + row));
      }
      before += table.rows().size();
    }
    return offsets.build().toArray();
  }
}
