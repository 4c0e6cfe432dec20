package dev.cpwl.synthesis.tolerances;

import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Doubles;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The facets that two cases share, found in doubles by sorting the hyperplanes. A solver writes
 * such a facet once for each side, with opposite signs and the same digits but for the last. Cases
 * that overlap, or meet only at an edge, are not found, so this only proposes.
 */
final class SharedFacets {
  /** Two copies of a hyperplane may differ by this many times the rounding of their numbers. */
  private static final double COPIES = 10;

  /** They may also differ by this share of a row's length: a solver's own error. */
  private static final double SOLVER = 1e-9;

  private final RoundedCases cases;
  private final int inputs;
  private final double relative;

  /** The typical distance of a case from 0, against which a hyperplane's offset is measured. */
  private final double length;

  private final double[][] domain;

  /** For each case, its part of the domain; empty if that has no interior. */
  private final List<Optional<Part>> parts;

  private final List<Contact> contacts;

  /** A case's rows with normals of length 1, and the ends of the box around it. */
  private static final class Part {
    final int region;
    final double[][] rows;
    final double[] low;
    final double[] high;

    Part(int region, double[][] rows, FloatPolyhedron shape, int inputs) {
      this.region = region;
      this.rows = rows;
      this.low = new double[inputs];
      this.high = new double[inputs];
      for (int i = 0; i < inputs; i++) {
        double[] axis = new double[inputs + 1];
        axis[i] = 1;
        high[i] = shape.maximum(axis);
        axis[i] = -1;
        low[i] = -shape.maximum(axis);
      }
    }
  }

  /** A row of a part, with a key that its copies nearly share and its opposites negate. */
  private record Side(Part part, int row, double key) {
    double[] plane() {
      return part.rows[row];
    }
  }

  SharedFacets(RoundedCases cases, double[][] domain, double length, Budget budget) {
    this.cases = cases;
    this.inputs = cases.inputs();
    this.relative = COPIES * cases.rounding();
    this.length = length;
    this.domain = domain;
    this.parts = budget.map("measuring the regions", cases.size(), this::part);
    List<Side> sides =
        parts.stream()
            .flatMap(Optional::stream)
            .flatMap(part -> IntStream.range(0, part.rows.length).mapToObj(i -> side(part, i)))
            .sorted(Comparator.comparingDouble(Side::key))
            .toList();
    double[] keys = sides.stream().mapToDouble(Side::key).toArray();
    this.contacts =
        budget
            .map("looking for jumps", sides.size(), i -> across(sides.get(i), sides, keys))
            .stream()
            .flatMap(List::stream)
            .toList();
  }

  /** The shared facets, between cases whose affine maps differ. */
  List<Contact> contacts() {
    return contacts;
  }

  /** The largest absolute value of an input on the cases. */
  double reach(int input) {
    return parts.stream()
        .flatMap(Optional::stream)
        .mapToDouble(part -> Math.max(-part.low[input], part.high[input]))
        .reduce(0, Math::max);
  }

  private Optional<Part> part(int region) {
    double[][] rows =
        Arrays.stream(cases.halfSpaces(region))
            .filter(row -> norm(row) > 0)
            .map(row -> Doubles.sum(new double[inputs + 1], 1 / norm(row), row))
            .toArray(double[][]::new);
    FloatPolyhedron shape = cases.shape(region, domain);
    return shape.isFullDimensional()
        ? Optional.of(new Part(region, rows, shape, inputs))
        : Optional.empty();
  }

  private double norm(double[] row) {
    return Arrays.stream(row, 0, inputs).reduce(0, StrictMath::hypot);
  }

  private Side side(Part part, int row) {
    double key = part.rows[row][inputs] / length;
    for (int i = 0; i < inputs; i++) {
      key += part.rows[row][i] / Math.sqrt(i + 2.5);
    }
    return new Side(part, row, key);
  }

  /** The contacts of a row with the later cases. */
  private List<Contact> across(Side own, List<Side> sides, double[] keys) {
    double spread = (relative + SOLVER) * (2 * inputs + Math.abs(own.key));
    int found = Arrays.binarySearch(keys, -own.key - spread);
    List<Contact> across = new ArrayList<>();
    for (int i = found < 0 ? ~found : found; i < keys.length && keys[i] <= spread - own.key; i++) {
      Part other = sides.get(i).part;
      double[][] first = cases.maps(own.part.region);
      double[][] second = cases.maps(other.region);
      if (own.part.region < other.region
          && areCopies(own.plane(), -1, sides.get(i).plane())
          && boxesMeet(own.part, other)
          && !Arrays.deepEquals(first, second)) {
        Stream<double[]> rows =
            Stream.of(own.part.rows, other.rows)
                .flatMap(Arrays::stream)
                .filter(row -> !areCopies(row, 1, own.plane()) && !areCopies(row, -1, own.plane()));
        Contact contact =
            Contact.on(own.plane(), Stream.concat(rows, Arrays.stream(domain)), first, second);
        if (contact.hasInterior()) {
          across.add(contact);
        }
      }
    }
    return across;
  }

  private boolean areCopies(double[] a, int sign, double[] b) {
    for (int i = 0; i <= inputs; i++) {
      if (!isClose(a[i], sign * b[i], i < inputs ? 1 : length)) {
        return false;
      }
    }
    return true;
  }

  private boolean boxesMeet(Part a, Part b) {
    for (int i = 0; i < inputs; i++) {
      double low = Math.max(a.low[i], b.low[i]);
      double high = Math.min(a.high[i], b.high[i]);
      if (low > high && !isClose(low, high, length)) {
        return false;
      }
    }
    return true;
  }

  private boolean isClose(double a, double b, double unit) {
    return Math.abs(a - b) <= (relative + SOLVER) * Math.abs(a) + SOLVER * unit;
  }
}
