package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Row;
import java.util.Arrays;
import java.util.List;

/**
 * The points of several fragments side by side, input by input, so that a form is measured on all
 * in a few long loops.
 */
final class SampleMatrix {
  private final List<SamplePoints> sets;
  private final double[][] columns;
  private final double[] heights;

  SampleMatrix(List<SamplePoints> sets, int inputs) {
    this.sets = sets;
    this.heights = new double[sets.stream().mapToInt(SamplePoints::size).sum()];
    this.columns = new double[inputs][heights.length];
    int at = 0;
    for (SamplePoints set : sets) {
      for (int k = 0; k < set.size(); k++, at++) {
        for (int i = 0; i < inputs; i++) {
          columns[i][at] = set.point(k)[i];
        }
      }
    }
  }

  /** Fills in each fragment's {@link SamplePoints#shareAbove}. */
  void sharesAbove(Row form, double[] shares) {
    Arrays.fill(heights, form.image(columns.length));
    for (int i = 0; i < columns.length; i++) {
      addTimes(form.image(i), columns[i], heights);
    }
    int first = 0;
    for (int c = 0; c < shares.length; c++) {
      shares[c] = sets.get(c).shareAbove(form, heights, first);
      first += sets.get(c).size();
    }
  }

  static void addTimes(double factor, double[] terms, double[] sums) {
    for (int k = 0; k < sums.length; k++) {
      sums[k] += factor * terms[k];
    }
  }
}
