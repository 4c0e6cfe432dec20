package dev.cpwl.compiler;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A caller's doubles as exact numbers: each is the shortest decimal that prints it. */
final class Doubles {
  private Doubles() {}

  static BigFraction exact(double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(value + " is not a finite number");
    }
    return Numbers.of(new BigDecimal(Numbers.format(value)));
  }

  static Affine form(double[] weights, double constant) {
    return Affine.of(Arrays.stream(weights).mapToObj(Doubles::exact).toList(), exact(constant));
  }

  /** The rows of {@code matrix * x + offsets}. */
  static List<Affine> forms(String name, int inputs, double[][] matrix, double[] offsets) {
    checkLength("the vector beside " + name, offsets.length, matrix.length);
    List<Affine> forms = new ArrayList<>();
    for (int row = 0; row < matrix.length; row++) {
      checkLength(name + "[" + row + "]", matrix[row].length, inputs);
      forms.add(form(matrix[row], offsets[row]));
    }
    return forms;
  }

  /** Forms that are at most 0 where {@code matrix * x <= bounds}. */
  static List<Affine> halfSpaces(String name, int inputs, double[][] matrix, double[] bounds) {
    return forms(name, inputs, matrix, Arrays.stream(bounds).map(bound -> -bound).toArray());
  }

  static void checkLength(String name, int length, int expected) {
    if (length != expected) {
      throw new IllegalArgumentException(name + " has length " + length + ", not " + expected);
    }
  }
}
