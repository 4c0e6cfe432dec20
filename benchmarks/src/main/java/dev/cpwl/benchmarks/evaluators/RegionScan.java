package dev.cpwl.benchmarks.evaluators;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Region;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The loop that MPC toolboxes export: regions in turn, each left at its first failing inequality.
 */
final class RegionScan implements Contender {
  private static final double TOLERANCE = 1e-8;

  private final double[] halfSpaces;
  private final int[] ends;
  private final double[] maps;
  private final double[] outputs;

  RegionScan(double[][] packed, int outputs) {
    halfSpaces = packed[0];
    ends = Arrays.stream(packed[1]).mapToInt(end -> (int) end).toArray();
    maps = packed[2];
    this.outputs = new double[outputs];
  }

  /** All half-spaces, where each region's half-spaces end, and all affine maps. */
  static double[][] pack(List<Region> regions, int inputs) {
    double[] ends =
        regions.stream().mapToDouble(r -> r.halfSpaces().size() * (inputs + 1)).toArray();
    Arrays.parallelPrefix(ends, Double::sum);
    return new double[][] {
      rows(
          regions.stream().flatMap(region -> region.halfSpaces().stream()).map(RegionScan::scaled),
          inputs),
      ends,
      rows(regions.stream().flatMap(region -> region.maps().stream()), inputs)
    };
  }

  private static Affine scaled(Affine halfSpace) {
    BigFraction largest =
        IntStream.range(0, halfSpace.size())
            .mapToObj(t -> halfSpace.weight(t).abs())
            .reduce(Numbers::max)
            .orElseThrow();
    return halfSpace.times(largest.reciprocal());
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
    for (int region = 0, halfSpace = 0; region < ends.length; halfSpace = ends[region++]) {
      while (halfSpace < ends[region] && value(halfSpaces, halfSpace, x) <= TOLERANCE) {
        halfSpace += Size.INPUTS + 1;
      }
      if (halfSpace == ends[region]) {
        for (int output = 0; output < outputs.length; output++) {
          outputs[output] = value(maps, (region * outputs.length + output) * (Size.INPUTS + 1), x);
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
