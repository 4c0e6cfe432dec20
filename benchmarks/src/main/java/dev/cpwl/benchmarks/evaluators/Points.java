package dev.cpwl.benchmarks.evaluators;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.ProgramPart;
import dev.cpwl.synthesis.Synthesis;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Seeded points in a function's domain, in no order that a processor could predict. */
final class Points {
  static final String UNIFORM = "uniform";
  static final String MIXED_UNITS = "mixed_units";

  /** The sets that {@link EdgePoints} makes. */
  static final List<String> EDGES = List.of("vertices", "facets", "whole", "boundary");

  /** How far an unbounded input ranges. */
  private static final double REACH = 2;

  /** A processor can learn the branches of this many points only if there are very few for each. */
  private static final int POINTS = 8 * Workload.BATCH;

  private static final int POINTS_OF_ONE_INPUT = 8 * POINTS;

  private static final long TRIES_PER_POINT = 2_000;

  private Points() {}

  /** Uniform over the domain; for a table, uniform within a segment chosen at random. */
  static double[][] of(Synthesis function, Predicate<double[]> inDomain) {
    SplittableRandom random = new SplittableRandom(1);
    List<Interval> box = function.domain().box();
    int count = box.size() == 1 ? POINTS_OF_ONE_INPUT : POINTS;
    double[] lows = box.stream().mapToDouble(Points::low).toArray();
    double[] highs = box.stream().mapToDouble(Points::high).toArray();
    Supplier<double[]> anywhere =
        () -> {
          double[] x = new double[lows.length];
          Arrays.setAll(x, i -> random.nextDouble(lows[i], highs[i]));
          return x;
        };
    double[][] points =
        Stream.generate(table(function).map(line -> along(line, random)).orElse(anywhere))
            .limit(TRIES_PER_POINT * count)
            .filter(inDomain)
            .limit(count)
            .toArray(double[][]::new);
    if (points.length < count) {
      throw new IllegalArgumentException("the domain fills too little of its box to be sampled");
    }
    return points;
  }

  /** The line of a function that is one curve of one input. */
  static Optional<Polyline> table(Synthesis function) {
    if (function.signature().inputs() > 1) {
      return Optional.empty();
    }
    Circuit circuit = function.prove(Set.of(ProgramPart.CIRCUIT)).program().circuit().orElseThrow();
    Affine output = circuit.outputs().get(0);
    return circuit.outputs().size() == 1
            && output.size() == 1
            && output.variable(0) > 0
            && circuit.gates().get(output.variable(0) - 1) instanceof Curve curve
            && curve.line().size() > 1
        ? Optional.of(curve.line())
        : Optional.empty();
  }

  /** A short line's points are its kinks, so its rays are sampled too. */
  private static Supplier<double[]> along(Polyline line, SplittableRandom random) {
    double[] xs = line.xs().stream().mapToDouble(BigFraction::doubleValue).toArray();
    int last = xs.length - 1;
    double[] ends =
        xs.length >= 8
            ? xs
            : DoubleStream.concat(
                    Arrays.stream(xs),
                    DoubleStream.of(xs[0] - (xs[1] - xs[0]) / 4, 2 * xs[last] - xs[last - 1]))
                .sorted()
                .toArray();
    return () -> {
      int segment = random.nextInt(ends.length - 1);
      return new double[] {
        ends[segment] + random.nextDouble() * (ends[segment + 1] - ends[segment])
      };
    };
  }

  private static double low(Interval range) {
    return range
        .low()
        .map(BigFraction::doubleValue)
        .orElse(range.high().map(high -> high.doubleValue() - 2 * REACH).orElse(-REACH));
  }

  private static double high(Interval range) {
    return range.high().map(BigFraction::doubleValue).orElse(low(range) + 2 * REACH);
  }
}
