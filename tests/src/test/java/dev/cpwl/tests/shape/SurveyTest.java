package dev.cpwl.tests.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Form;
import dev.cpwl.model.Outside;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The code for {@code scattered} on sites whose coordinates were computed. */
class SurveyTest {
  private static final int SIDE = 4;

  @Property(seed = "1", tries = 6, shrinking = ShrinkingMode.OFF)
  void codeGivesTheSitesValuesAndStraightEdgesWithinTheRange(@ForAll long seed) {
    Random random = new Random(seed);
    double angle = random.nextDouble(Math.PI);
    double unit = random.nextBoolean() ? 1 : 0.05;
    double[] xs = new double[SIDE * SIDE];
    double[] ys = new double[SIDE * SIDE];
    Arrays.setAll(xs, i -> 10 * (i % SIDE * Math.cos(angle) - i / SIDE * Math.sin(angle)));
    Arrays.setAll(ys, i -> unit * 10 * (i % SIDE * Math.sin(angle) + i / SIDE * Math.cos(angle)));
    int[] values = random.ints(xs.length, 0, 100).toArray();
    IntSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    String text =
        "function f(x, y) = scattered(x, %s, y, %s, %s);"
            .formatted(Arrays.toString(xs), Arrays.toString(ys), Arrays.toString(values));
    List<int[]> pairs = new ArrayList<>();
    IntStream.range(0, xs.length).forEach(site -> pairs.add(new int[] {site, site}));
    for (int i = 0; i + 1 < SIDE; i++) {
      for (int end : new int[] {0, SIDE - 1}) {
        pairs.add(new int[] {end * SIDE + i, end * SIDE + i + 1});
        pairs.add(new int[] {i * SIDE + end, (i + 1) * SIDE + end});
      }
    }
    for (Rounded way : Rounded.everyWay(text, Outside.NAN, List.of(Form.FUSED, Form.TREE))) {
      for (int[] pair : pairs) {
        double[] x = {
          way.precision().round((xs[pair[0]] + xs[pair[1]]) / 2),
          way.precision().round((ys[pair[0]] + ys[pair[1]]) / 2)
        };
        double mean = (values[pair[0]] + values[pair[1]]) / 2.0;
        double allowed = 1e4 * way.precision().unit();
        assertThat(way.at(x))
            .as(way.describe(x))
            .isBetween(mean - allowed, mean + allowed)
            .isBetween((double) range.getMin(), (double) range.getMax());
      }
    }
  }
}
