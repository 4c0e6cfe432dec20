package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Network;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Warns where a network, added up neuron by neuron, subtracts numbers far larger than its result.
 *
 * <p>It tries some points of the domain, at kinks and at the ends of the inputs' ranges. To first
 * order, a point's error is the sum over the neurons of the rounding of their terms, times the
 * output's slope along that neuron. The error is weighed against the terms of the affine map that
 * holds there, or against the output's usual size if that is more. So a warning has a witness, but
 * silence proves nothing.
 */
public final class Cancellation {
  /** The most kinks, the most ends of ranges, and the most outputs that are tried. */
  private static final int TRIED = 16;

  /**
   * A point, the size of the terms of an output's affine map there, and the output's likely error.
   */
  private record Probe(List<Double> point, double value, double terms, double error) {}

  private final Program program;
  private final Precision precision;
  private final List<Interval> box;
  private final List<List<Neuron>> layers;

  private Cancellation(Program program, Network network, Precision precision) {
    this.program = program;
    this.precision = precision;
    box = program.domain().box();
    layers =
        network.layers().stream().map(layer -> layer.stream().map(Neuron::new).toList()).toList();
  }

  /** The warning about a program's network, if one is due. */
  public static Optional<Diagnostic> of(Program program, Precision precision) {
    Cancellation search = new Cancellation(program, program.network().orElseThrow(), precision);
    List<double[]> points = search.points();
    return spread(program.signature().outputs())
        .boxed()
        .flatMap(output -> search.warning(output, points).stream())
        .findFirst();
  }

  private Optional<Diagnostic> warning(int output, List<double[]> points) {
    List<Probe> probes = points.stream().map(x -> probe(output, x)).toList();
    // A value that is mostly rounding error is no evidence of the output's usual size.
    double[] sizes =
        probes.stream()
            .filter(probe -> Math.abs(probe.value) > probe.error)
            .mapToDouble(probe -> Math.abs(probe.value))
            .sorted()
            .toArray();
    double usual = sizes.length == 0 ? Double.POSITIVE_INFINITY : sizes[(sizes.length - 1) / 2];
    double share = Math.cbrt(precision.unit());
    return probes.stream()
        .filter(probe -> probe.error > share * Math.max(usual, probe.terms))
        .findFirst()
        .map(probe -> diagnostic(output, probe));
  }

  private Diagnostic diagnostic(int output, Probe probe) {
    Signature signature = program.signature();
    List<BigFraction> point =
        probe.point.stream().map(x -> Numbers.of(new BigDecimal(Numbers.format(x)))).toList();
    String message =
        "as a sum of ReLUs in %ss, %s cancels so much that it may be off by %s at %s"
            .formatted(
                precision.keyword(),
                signature.outputNames().get(output),
                Numbers.format(probe.error, 1),
                signature.describe(point));
    return Diagnostic.warning(Code.CANCELLATION, signature.span(), message)
        .withRemedy("compile with --form auto, or narrow the domain");
  }

  /** The box's point nearest to 0, and that point moved to kinks and to the box's sides. */
  private List<double[]> points() {
    double[] base = held(new double[box.size()]);
    List<double[]> points = new ArrayList<>(List.of(base));
    for (int neuron : spread(layers.get(0).size()).toArray()) {
      points.add(held(layers.get(0).get(neuron).foot(base)));
    }
    for (int input : spread(base.length).toArray()) {
      Interval range = box.get(input);
      for (double end : new double[] {range.lowAsDouble(), range.highAsDouble()}) {
        double[] x = base.clone();
        x[input] = end;
        points.add(x);
      }
    }
    // On a kink or at 0 many terms vanish, so a point a step away from each is tried too.
    Random random = new Random(1);
    for (double[] x : List.copyOf(points)) {
      points.add(
          held(Arrays.stream(x).map(entry -> entry + 2 * random.nextDouble() - 1).toArray()));
    }
    return points.stream().filter(this::isInside).toList();
  }

  private static IntStream spread(int count) {
    int taken = Math.min(count, TRIED);
    return IntStream.range(0, taken).map(i -> (int) ((long) i * count / taken));
  }

  private double[] held(double[] x) {
    Arrays.setAll(
        x, i -> Math.max(box.get(i).lowAsDouble(), Math.min(box.get(i).highAsDouble(), x[i])));
    return x;
  }

  private boolean isInside(double[] x) {
    return Arrays.stream(x).allMatch(entry -> Math.abs(entry) <= precision.max())
        && holds(program.domain().halfSpaces(), x)
        && (program.domain().regions().isEmpty()
            || program.domain().regions().stream().anyMatch(halfSpaces -> holds(halfSpaces, x)));
  }

  private static boolean holds(List<Affine> halfSpaces, double[] x) {
    return halfSpaces.stream().allMatch(halfSpace -> new Neuron(halfSpace).at(x) <= 0);
  }

  private Probe probe(int output, double[] x) {
    Budget.UNLIMITED.check();
    List<double[]> values = new ArrayList<>(List.of(x));
    for (List<Neuron> layer : layers.subList(0, layers.size() - 1)) {
      double[] before = values.get(values.size() - 1);
      values.add(layer.stream().mapToDouble(neuron -> Math.max(neuron.at(before), 0)).toArray());
    }
    List<Neuron> last = layers.get(layers.size() - 1);
    double[] slopes = new double[last.size()];
    slopes[output] = 1;
    double carried = 0;
    for (int depth = layers.size() - 1; depth >= 0; depth--) {
      double[] earlier = new double[values.get(depth).length];
      for (int i = 0; i < slopes.length; i++) {
        if (slopes[i] != 0 && (depth == layers.size() - 1 || values.get(depth + 1)[i] > 0)) {
          carried += layers.get(depth).get(i).passBack(slopes[i], values.get(depth), earlier);
        }
      }
      slopes = earlier;
    }
    double value = last.get(output).at(values.get(layers.size() - 1));
    double terms = Math.abs(value);
    for (int i = 0; i < x.length; i++) {
      terms += Math.abs(slopes[i] * x[i]);
    }
    return new Probe(Arrays.stream(x).boxed().toList(), value, terms, carried * precision.unit());
  }

  /** A form in doubles. */
  private static final class Neuron {
    private final int[] senders;
    private final double[] weights;
    private final double bias;

    Neuron(Affine form) {
      senders = form.variables().toArray();
      weights = new double[senders.length];
      Arrays.setAll(weights, term -> form.weight(term).doubleValue());
      bias = form.constant().doubleValue();
    }

    double at(double[] values) {
      double sum = 0;
      for (int term = 0; term < senders.length; term++) {
        sum += weights[term] * values[senders[term]];
      }
      return sum + bias;
    }

    /** The point nearest to another at which it is 0. */
    double[] foot(double[] from) {
      double step = at(from) / Arrays.stream(weights).map(weight -> weight * weight).sum();
      double[] x = from.clone();
      for (int term = 0; term < senders.length; term++) {
        x[senders[term]] -= step * weights[term];
      }
      return x;
    }

    /**
     * One step of backpropagation: passes the output's slope on to the neurons that this form
     * reads, and returns the size of its terms times that slope.
     */
    double passBack(double slope, double[] values, double[] slopes) {
      double size = Math.abs(bias);
      for (int term = 0; term < senders.length; term++) {
        size += Math.abs(weights[term] * values[senders[term]]);
        slopes[senders[term]] += slope * weights[term];
      }
      return Math.abs(slope) * size;
    }
  }
}
