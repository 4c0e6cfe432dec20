package dev.cpwl.synthesis.tolerances;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The cases of a function that is one {@code piecewise} of convex regions, in doubles. */
final class RoundedCases {
  private static final Affine NOWHERE = Affine.of(BigFraction.ONE);

  /** Numbers of at most this many digits are taken to be exact. */
  private static final int TYPED_DIGITS = 3;

  /** Any decimal of this many digits is recovered from its double. */
  private static final MathContext DOUBLE_DIGITS = new MathContext(15);

  private final int inputs;

  /** For each case, each half-space's weights and then its constant. */
  private final double[][][] halfSpaces;

  private final double[][][] maps;

  /**
   * A part of a line on which one case is the first that holds.
   *
   * @param exit the facet at which that case ends; empty if it does not
   */
  record Stretch(int region, double from, double to, Optional<double[]> exit) {}

  RoundedCases(Graph graph) {
    this.inputs = graph.inputs();
    List<Region> regions = regionsOf(graph);
    this.halfSpaces =
        regions.stream().map(region -> rounded(region.halfSpaces())).toArray(double[][][]::new);
    this.maps = regions.stream().map(region -> rounded(region.maps())).toArray(double[][][]::new);
  }

  int size() {
    return halfSpaces.length;
  }

  /** The relative error of the facets' coefficients, to judge by the one with the most digits. */
  double rounding() {
    int digits =
        Arrays.stream(halfSpaces)
            .flatMap(Arrays::stream)
            .flatMapToDouble(Arrays::stream)
            .filter(Double::isFinite)
            .mapToInt(x -> new BigDecimal(x, DOUBLE_DIGITS).stripTrailingZeros().precision())
            .max()
            .orElse(0);
    return digits <= TYPED_DIGITS ? 0 : 5 * StrictMath.pow(10, -digits);
  }

  double[][] rounded(List<Affine> forms) {
    double[][] rows = new double[forms.size()][inputs + 1];
    for (int row = 0; row < rows.length; row++) {
      Affine form = forms.get(row);
      Arrays.setAll(
          rows[row], i -> (i < inputs ? form.weightOf(i) : form.constant()).doubleValue());
    }
    return rows;
  }

  double value(int region, int output, double[] point) {
    return at(maps[region][output], point);
  }

  /**
   * For each case, the half width of a cube around 0 that it does not enter, in ascending order.
   */
  double[] distances() {
    return Arrays.stream(halfSpaces)
        .mapToDouble(
            region ->
                Arrays.stream(region)
                    .mapToDouble(
                        halfSpace ->
                            halfSpace[inputs]
                                / Arrays.stream(halfSpace, 0, inputs).map(Math::abs).sum())
                    .filter(Double::isFinite)
                    .reduce(0, Math::max))
        .sorted()
        .toArray();
  }

  /** A point inside a case and some further half-spaces, if their intersection has an interior. */
  Optional<double[]> inside(int region, double[][] domain) {
    FloatPolyhedron shape =
        new FloatPolyhedron(
            Stream.concat(Arrays.stream(halfSpaces[region]), Arrays.stream(domain))
                .toArray(double[][]::new),
            inputs);
    return shape.isFullDimensional() ? Optional.of(shape.centre().clone()) : Optional.empty();
  }

  /**
   * The stretches within some half-spaces, in order, of the line on which one input of a point
   * varies.
   */
  List<Stretch> along(double[] point, int axis, double[][] domain) {
    double[] foot = point.clone();
    foot[axis] = 0;
    Stretch whole =
        new Stretch(-1, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Optional.empty());
    Stretch within = cut(whole, domain, foot, axis, -1);
    List<Stretch> met =
        IntStream.range(0, size())
            .mapToObj(region -> cut(within, halfSpaces[region], foot, axis, region))
            .filter(stretch -> stretch.from < stretch.to)
            .sorted(Comparator.comparingDouble(Stretch::from))
            .toList();
    double[] ends =
        met.stream().flatMapToDouble(s -> DoubleStream.of(s.from, s.to)).sorted().toArray();
    PriorityQueue<Stretch> open = new PriorityQueue<>(Comparator.comparingInt(Stretch::region));
    List<Stretch> first = new ArrayList<>();
    for (int end = 0, next = 0; end + 1 < ends.length; end++) {
      while (next < met.size() && met.get(next).from <= ends[end]) {
        open.add(met.get(next++));
      }
      while (!open.isEmpty() && open.element().to <= ends[end]) {
        open.remove();
      }
      if (!open.isEmpty() && ends[end] < ends[end + 1]) {
        first.add(
            new Stretch(open.element().region, ends[end], ends[end + 1], open.element().exit));
      }
    }
    return first;
  }

  private static Stretch cut(
      Stretch line, double[][] halfSpaces, double[] foot, int axis, int region) {
    double from = line.from;
    double to = line.to;
    Optional<double[]> exit = line.exit;
    for (int i = 0; i < halfSpaces.length && from < to; i++) {
      double slope = halfSpaces[i][axis];
      double height = at(halfSpaces[i], foot);
      if (slope > 0 && -height / slope < to) {
        to = -height / slope;
        exit = Optional.of(halfSpaces[i]);
      } else if (slope < 0) {
        from = Math.max(from, -height / slope);
      } else if (slope == 0 && height > 0) {
        to = from;
      }
    }
    return new Stretch(region, from, to, exit);
  }

  private static double at(double[] row, double[] point) {
    double sum = row[point.length];
    for (int i = 0; i < point.length; i++) {
      sum += row[i] * point[i];
    }
    return sum;
  }

  private static List<Region> regionsOf(Graph graph) {
    if (graph.branchings().isEmpty()) {
      return List.of(new Region(List.of(), graph.outputs()));
    }
    List<Condition> conditions = graph.branchings().get(0).conditions();
    List<Region> regions = new ArrayList<>();
    for (Condition condition : conditions) {
      int arm = regions.size();
      IntFunction<Affine> signals =
          signal ->
              signal < graph.inputs()
                  ? Affine.ofVariable(signal)
                  : ((Pick) graph.node(signal)).values().get(arm);
      regions.add(
          new Region(
              condition.holds(halfSpace -> true) ? condition.forms().toList() : List.of(NOWHERE),
              graph.outputs().stream().map(output -> output.substitute(signals)).toList()));
    }
    return regions;
  }
}
