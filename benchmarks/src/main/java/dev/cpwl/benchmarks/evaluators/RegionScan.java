package dev.cpwl.benchmarks.evaluators;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Region;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The loop that MPC toolboxes export: regions in turn, each left at its first failing wall. */
final class RegionScan implements Contender {
  private static final double TOLERANCE = 1e-8;

  private final double[] walls;
  private final int[] ends;
  private final double[] laws;
  private final double[] outputs;

  RegionScan(double[][] packed, int outputs) {
    walls = packed[0];
    ends = Arrays.stream(packed[1]).mapToInt(end -> (int) end).toArray();
    laws = packed[2];
    this.outputs = new double[outputs];
  }

  /** All walls, where each region's walls end, and all laws. */
  static double[][] pack(List<Region> regions, int inputs) {
    double[] ends = regions.stream().mapToDouble(r -> r.walls().size() * (inputs + 1)).toArray();
    Arrays.parallelPrefix(ends, Double::sum);
    return new double[][] {
      rows(
          regions.stream().flatMap(region -> region.walls().stream()).map(RegionScan::scaled),
          inputs),
      ends,
      rows(regions.stream().flatMap(region -> region.laws().stream()), inputs)
    };
  }

  private static Affine scaled(Affine wall) {
    BigFraction largest =
        IntStream.range(0, wall.size())
            .mapToObj(t -> wall.weight(t).abs())
            .reduce(Numbers::max)
            .orElseThrow();
    return wall.times(largest.reciprocal());
  }

  private static double[] rows(Stream<Affine> forms, int inputs) {
    return forms
        .flatMap(
            f ->
                IntStream.rangeClosed(0, inputs)
                    .mapToObj(i -> i < inputs ? f.weightOf(i) : f.constant()))
        .mapToDouble(BigFraction::doubleValue)
        .toArray();
  }

  @Override
  public double at(double[] x) {
    for (int region = 0, wall = 0; region < ends.length; wall = ends[region++]) {
      while (wall < ends[region] && value(walls, wall, x) <= TOLERANCE) {
        wall += Size.INPUTS + 1;
      }
      if (wall == ends[region]) {
        for (int output = 0; output < outputs.length; output++) {
          outputs[output] = value(laws, (region * outputs.length + output) * (Size.INPUTS + 1), x);
        }
        return outputs[0];
      }
    }
    return Double.NaN;
  }

  private static double value(double[] rows, int at, double[] x) {
    double sum = rows[at + Size.INPUTS];
    for (int i = 0; i < Size.INPUTS; i++) {
      sum += rows[at + i] * x[i];
    }
    return sum;
  }

  /** Exported code has the dimension as a constant, so that its inner loop unrolls. */
  private static final class Size {
    static final int INPUTS = Integer.getInteger(Timing.INPUTS);
  }
}
