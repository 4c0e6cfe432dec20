package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Row;
import java.util.Arrays;
import java.util.List;

/**
 * The points of several clouds side by side, input by input, so that a form is measured on all in a
 * few long loops.
 */
final class Clouds {
  private final List<Cloud> clouds;
  private final double[][] columns;
  private final double[] heights;

  Clouds(List<Cloud> clouds, int inputs) {
    this.clouds = clouds;
    this.heights = new double[clouds.stream().mapToInt(Cloud::size).sum()];
    this.columns = new double[inputs][heights.length];
    int at = 0;
    for (Cloud cloud : clouds) {
      for (int k = 0; k < cloud.size(); k++, at++) {
        for (int i = 0; i < inputs; i++) {
          columns[i][at] = cloud.point(k)[i];
        }
      }
    }
  }

  /** Fills in each cloud's {@link Cloud#shareAbove}. */
  void sharesAbove(Row form, double[] shares) {
    Arrays.fill(heights, form.image(columns.length));
    for (int i = 0; i < columns.length; i++) {
      addTimes(form.image(i), columns[i], heights);
    }
    int first = 0;
    for (int c = 0; c < shares.length; c++) {
      shares[c] = clouds.get(c).shareAbove(form, heights, first);
      first += clouds.get(c).size();
    }
  }

  static void addTimes(double factor, double[] terms, double[] sums) {
    for (int k = 0; k < sums.length; k++) {
      sums[k] += factor * terms[k];
    }
  }
}
