package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.TreeGoal;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The affine maps of one output on some regions, and the distinct <em>members</em> that stand for
 * them in leaves. Under a tolerance, one member stands for maps that differ only by noise.
 */
final class OutputMaps {
  /** Differences below this share of the largest value, and of the tolerance, are noise. */
  private static final double NOISE = 0x1p-32;

  private static final double SHARE_OF_TOLERANCE = 1.0 / 16;

  /** A map that is constant but for noise gives way to a constant with this many digits. */
  private static final int DIGITS = 12;

  private final List<Row> maps;
  private final int[] ofRegion;
  private final List<Row> members = new ArrayList<>();
  private final Map<Affine, Integer> numbers = new HashMap<>();

  OutputMaps(TreeGoal goal, int output, List<SampledRegion> regions, Budget budget) {
    this.maps = regions.stream().map(region -> goal.map(region.index(), output)).toList();
    this.ofRegion = new int[regions.size()];
    double noise = goal.tolerance() * SHARE_OF_TOLERANCE;
    double[] steps = steps(regions, noise);
    Map<List<Double>, Integer> byRounding = new HashMap<>();
    for (SampledRegion region : regions) {
      budget.check();
      Row map = map(region.index());
      int member = -1;
      if (noise > 0) {
        List<Double> rounded =
            IntStream.range(0, steps.length)
                .mapToObj(i -> Math.rint(map.image(i) / steps[i]) + 0.0)
                .toList();
        member = byRounding.computeIfAbsent(rounded, key -> add(cleaned(map, key)));
      }
      boolean near = member >= 0 && isNear(member(member), map, region.cell().box(), noise);
      ofRegion[region.index()] = near ? member : add(map);
    }
  }

  /** For each weight and the constant, the step in which it is rounded. */
  private double[] steps(List<SampledRegion> regions, double noise) {
    int inputs = maps.get(0).dimension();
    double[] reach = new double[inputs + 1];
    reach[inputs] = 1;
    double largest = 0;
    for (SampledRegion region : regions) {
      for (int k = 0; k < region.samples().size(); k++) {
        double[] point = region.samples().point(k);
        largest = Math.max(largest, Math.abs(map(region.index()).estimateAt(point)));
        for (int i = 0; i < inputs; i++) {
          reach[i] = Math.max(reach[i], Math.abs(point[i]));
        }
      }
    }
    double step = Math.min(noise, NOISE * largest) / (inputs + 1);
    // A power of two keeps round numbers such as 1 in the middle of their step.
    return Arrays.stream(reach).map(x -> Math.scalb(1.0, Math.getExponent(step / x))).toArray();
  }

  private static Row cleaned(Row map, List<Double> rounded) {
    int inputs = map.dimension();
    if (map.isConstant() || rounded.subList(0, inputs).stream().anyMatch(weight -> weight != 0)) {
      return map;
    }
    BigFraction level = Numbers.round(map.toAffine().constant(), DIGITS, RoundingMode.HALF_EVEN);
    return Row.of(rounded.get(inputs) == 0 ? Affine.ZERO : Affine.of(level), inputs);
  }

  private static boolean isNear(Row member, Row map, Box box, double noise) {
    return box.ceiling(member, map) <= noise && box.ceiling(map, member) <= noise;
  }

  /** The number of a member, which is added if it is new. */
  int add(Row member) {
    int number = numbers.computeIfAbsent(member.toAffine(), key -> members.size());
    if (number == members.size()) {
      members.add(member);
    }
    return number;
  }

  /** Whether a form is a constant or one input, which code gives with no rounding. */
  static boolean isPlain(Affine form) {
    return form.isConstant() || form.equals(Affine.ofVariable(form.variable(0)));
  }

  Row map(int region) {
    return maps.get(region);
  }

  /** The number of the member that stands for a region's map. */
  int memberOf(int region) {
    return ofRegion[region];
  }

  List<Row> members() {
    return members;
  }

  Row member(int number) {
    return members.get(number);
  }
}
