package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.Doubles;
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
  private final double[][] errorColumns;
  private final double[] errors;

  SampleMatrix(List<SamplePoints> sets, int inputs) {
    this.sets = sets;
    this.heights = new double[sets.stream().mapToInt(SamplePoints::size).sum()];
    this.columns = new double[inputs][heights.length];
    this.errors = new double[sets.size()];
    this.errorColumns = new double[inputs + 1][sets.size()];
    for (int i = 0; i <= inputs; i++) {
      for (int c = 0; c < errors.length; c++) {
        errorColumns[i][c] = sets.get(c).error(i);
      }
    }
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
      Doubles.addMultiple(heights, form.image(i), columns[i]);
    }
    Arrays.fill(errors, 0);
    for (int i = 0; i < errorColumns.length; i++) {
      Doubles.addMultiple(errors, Math.abs(form.image(i)), errorColumns[i]);
    }
    int first = 0;
    for (int c = 0; c < shares.length; c++) {
      shares[c] = sets.get(c).shareAbove(heights, first, errors[c]);
      first += sets.get(c).size();
    }
  }
}
