package dev.cpwl.codegen;

import java.util.Objects;

/** The checks that code which is made in memory runs on a caller's arrays, before it writes. */
public final class ArrayChecks {
  private ArrayChecks() {}

  public static void checkLength(String name, int length, int expected) {
    if (length != expected) {
      throw new IllegalArgumentException(name + " has length " + length + ", not " + expected);
    }
  }

  public static void checkRows(double[][] columns, int from, int to) {
    for (double[] column : columns) {
      Objects.checkFromToIndex(from, to, column.length);
    }
  }
}
