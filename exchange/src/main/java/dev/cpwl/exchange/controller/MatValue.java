package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.WeightedSum;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.List;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Opaque;
import us.hebi.matlab.mat.types.Struct;

/** A value in a .mat file that knows its place, as MATLAB would write it: {@code ctrl.Fi{3}}. */
record MatValue(ModelFile file, String place, Array array) {
  /** The number of elements. A cell or struct array holds a value for each. */
  int size() {
    return array.getNumElements();
  }

  int rows() {
    return array.getNumRows();
  }

  int columns() {
    return array.getNumCols();
  }

  boolean isCell() {
    return array instanceof Cell;
  }

  boolean isMatrix() {
    return array instanceof Matrix;
  }

  /** Whether it is an object of a class that only MATLAB can open. */
  boolean isOpaque() {
    return array instanceof Opaque;
  }

  /** Those of a struct, or of an object in the old style, which is stored as one. */
  List<String> fields() {
    return array instanceof Struct struct && !isOpaque() && size() > 0
        ? struct.getFieldNames()
        : List.of();
  }

  boolean has(String... names) {
    return fields().containsAll(List.of(names));
  }

  /** A field of the first element. */
  MatValue field(String name) {
    return field(name, 0);
  }

  MatValue field(String name, int element) {
    if (!has(name)) {
      throw malformed("has no field " + name);
    }
    String index = size() == 1 ? "" : "(" + (element + 1) + ")";
    return new MatValue(file, place + index + "." + name, ((Struct) array).get(name, element));
  }

  /** The whole number at the end of a path of fields, or 0 if there is none. */
  int count(String... path) {
    MatValue value = this;
    for (String name : path) {
      if (!value.has(name)) {
        return 0;
      }
      value = value.field(name);
    }
    return value.isMatrix() && value.size() == 1 ? (int) value.number(0) : 0;
  }

  MatValue cell(int element) {
    if (!(array instanceof Cell cell) || element >= size()) {
      throw malformed("must be a cell array with an entry for each region");
    }
    String index =
        rows() == 1 || columns() == 1
            ? "" + (element + 1)
            : (element % rows() + 1) + "," + (element / rows() + 1);
    return new MatValue(file, place + "{" + index + "}", cell.get(element));
  }

  double number(int row, int column) {
    if (!(array instanceof Matrix matrix) || matrix.isComplex() || array.getNumDimensions() != 2) {
      throw malformed("must be a matrix of real numbers");
    }
    try {
      return matrix.getDouble(row, column);
    } catch (RuntimeException e) {
      // The library checks a sparse matrix's indices only as it follows them.
      throw malformed("is damaged");
    }
  }

  /** An element of a row or of a column. */
  double number(int element) {
    if (rows() != 1 && columns() != 1) {
      throw malformed("must be a vector, but is " + rows() + " by " + columns());
    }
    return rows() == 1 ? number(0, element) : number(element, 0);
  }

  BigDecimal finite(double number) {
    if (!Double.isFinite(number)) {
      throw malformed("holds " + Numbers.format(number) + ", but every number must be finite");
    }
    return WeightedSum.decimal(number);
  }

  /** An error whose message is this value's place and then a predicate. */
  CpwlException malformed(String predicate) {
    return file.malformed(ModelFile.quote(place) + " " + predicate);
  }
}
