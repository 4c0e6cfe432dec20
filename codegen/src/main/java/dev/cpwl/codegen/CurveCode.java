package dev.cpwl.codegen;

import com.palantir.javapoet.MethodSpec;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.SegmentPool;
import java.util.List;
import java.util.Map;

/** The tables of a plan's curves, and the methods that search them. */
final class CurveCode {
  private static final List<String> INDEX = List.of("shift", "lowKey", "highKey", "base", "probes");

  private CurveCode() {}

  static void write(Draft draft, Plan plan) {
    if (plan.tables().isEmpty()) {
      return;
    }
    SegmentPool pool = new SegmentPool(plan);
    Tables tables = draft.tables();
    tables.add(
        "SEGMENTS", "Each segment's start, height and slope.", pool.rows(), plan.precision());
    tables.add("BUCKETS", "Where in SEGMENTS the search in each bucket starts.", pool.buckets());
    draft.add(
        searching(draft, "curve", "A curve's value at x. A level end stays level at infinity.")
            .returns(draft.real())
            .addCode(
                draft.code(
                    """
                    int row = segment(x, origin, shift, lowKey, highKey, base, probes);
                    $real:T run = x - $tables:T.SEGMENTS[row];
                    $real:T height = $tables:T.SEGMENTS[row + 1];
                    $real:T slope = $tables:T.SEGMENTS[row + 2];
                    if ($math:T.abs(run) > $box:T.MAX_VALUE && slope == 0) {
                      return height;
                    }
                    return height + slope * run;
                    """)));
    draft.add(
        searching(
                draft,
                "segment",
                "Finds x's bucket by its leading bits, then bisects by sign bits.")
            .returns(int.class)
            .addCode(
                draft.code(
                    """
                    int key = (int) ($double:T.doubleToRawLongBits(x - origin) >> shift);
                    int row = $tables:T.BUCKETS[base + $math:T.min($math:T.max(key, lowKey), highKey)];
                    for (int probe = probes - 1; probe >= 0; probe--) {
                      int stride = $row:L << probe;
                      long past = $double:T.doubleToRawLongBits(x - $tables:T.SEGMENTS[row + stride]);
                      row += stride & ~(int) (past >> 63);
                    }
                    return row;
                    """,
                    Map.of("row", SegmentPool.ROW))));
  }

  private static MethodSpec.Builder searching(Draft draft, String name, String doc) {
    MethodSpec.Builder method =
        Draft.helper(name, doc)
            .addParameter(draft.real(), "x")
            .addParameter(draft.real(), "origin");
    INDEX.forEach(parameter -> method.addParameter(int.class, parameter));
    return method;
  }
}
