package dev.cpwl.codegen;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.CircuitBuilder;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Lattice;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.SearchTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Seeded random programs of each kind that the generator tells apart. */
final class Samples {
  private Samples() {}

  static BigFraction number(Random random) {
    return switch (random.nextInt(8)) {
      case 0 -> BigFraction.ONE;
      case 1 -> BigFraction.of(-1);
      case 2 -> BigFraction.ZERO;
      default -> BigFraction.of(random.nextInt(2001) - 1000, 1000);
    };
  }

  static Affine mix(List<Affine> forms, Random random) {
    Affine.Sum sum = Affine.sum().add(number(random));
    forms.forEach(form -> sum.add(number(random), form));
    return sum.build();
  }

  static List<Affine> inputs(int count) {
    return IntStream.range(0, count).mapToObj(Affine::ofVariable).toList();
  }

  static double[][] points(int count, int inputs, double low, double high) {
    Random random = new Random(count);
    return Stream.generate(() -> random.doubles(inputs, low, high).toArray())
        .limit(count)
        .toArray(double[][]::new);
  }

  static Polyline line(int points, Random random) {
    List<BigFraction> xs = new ArrayList<>();
    for (int i = 0, x = -random.nextInt(10 * points); i < points; i++) {
      x += 1 + random.nextInt(20);
      xs.add(BigFraction.of(x, 5 * points));
    }
    List<BigFraction> ys = Stream.generate(() -> number(random)).limit(points).toList();
    return new Polyline(xs, ys, number(random), number(random));
  }

  /** Every kind of gate, nested. */
  static Sample nested(int inputs, int gates, int outputs, boolean curves, Random random) {
    CircuitBuilder builder = new CircuitBuilder(inputs);
    List<Affine> signals = new ArrayList<>(inputs(inputs));
    Supplier<Affine> operand =
        () ->
            mix(
                random
                    .ints(1 + random.nextInt(3), 0, signals.size())
                    .mapToObj(signals::get)
                    .toList(),
                random);
    for (int gate = 0; gate < gates; gate++) {
      Affine first = operand.get();
      signals.add(
          switch (random.nextInt(curves ? 5 : 4)) {
            case 0 -> builder.relu(first);
            case 1 -> builder.extremum(Extremum.Kind.MAX, List.of(first, first.negate()));
            case 4 -> builder.add(new Curve(first, line(1 + random.nextInt(9), random)));
            default ->
                builder.extremum(
                    Extremum.Kind.values()[random.nextInt(2)],
                    Stream.generate(operand).limit(2 + random.nextInt(5)).toList());
          });
    }
    return Sample.of(
        builder.build(
            IntStream.range(0, outputs)
                .mapToObj(output -> output == 0 ? mix(signals, random) : operand.get())
                .toList()));
  }

  static Sample perceptron(Random random, int... widths) {
    CircuitBuilder builder = new CircuitBuilder(widths[0]);
    List<List<Affine>> layers = new ArrayList<>();
    List<Affine> values = inputs(widths[0]);
    for (int depth = 1; depth < widths.length; depth++) {
      List<Affine> senders = inputs(widths[depth - 1]);
      List<Affine> before = depth == 1 ? values : values.stream().map(builder::relu).toList();
      List<Affine> layer =
          Stream.generate(() -> mix(senders, random)).limit(widths[depth]).toList();
      layers.add(layer);
      values = layer.stream().map(neuron -> neuron.substitute(before::get)).toList();
    }
    return Sample.of(builder.build(values)).with(new Network(widths[0], layers));
  }

  /** A max of mins, in which each law is in many terms. */
  static Sample lattice(int inputs, int laws, int terms, int members, Random random) {
    CircuitBuilder builder = new CircuitBuilder(inputs);
    List<Affine> pool = Stream.generate(() -> mix(inputs(inputs), random)).limit(laws).toList();
    List<Affine> mins =
        Stream.generate(() -> random.ints(members, 0, laws).mapToObj(pool::get).toList())
            .limit(terms)
            .map(term -> builder.extremum(Extremum.Kind.MIN, term))
            .toList();
    return Sample.of(builder.build(List.of(builder.extremum(Extremum.Kind.MAX, mins))));
  }

  /**
   * The sum of |x_i - centre| and the median of three inputs, with a tree that splits on each kink
   * of the first. The planes are off by half the margin, so leaves are wrong within it.
   */
  static Sample searched(int inputs, String centre, double margin) {
    CircuitBuilder builder = new CircuitBuilder(inputs);
    List<Affine> x =
        inputs(inputs).stream().map(v -> v.plus(Sample.number(centre).negate())).toList();
    Affine.Sum norm = Affine.sum();
    x.forEach(v -> norm.add(builder.extremum(Extremum.Kind.MAX, List.of(v, v.negate()))));
    Lattice median =
        new Lattice(List.of(x.subList(0, 2), x.subList(1, 3), List.of(x.get(0), x.get(2))));
    List<Affine> mins =
        median.terms().stream().map(t -> builder.extremum(Extremum.Kind.MIN, t)).toList();
    Affine tenth = norm.build().times(Sample.number("0.1"));
    Circuit circuit = builder.build(List.of(tenth, builder.extremum(Extremum.Kind.MAX, mins)));
    return Sample.of(circuit).with(new SearchTree<>(split(x, Affine.ZERO, median, margin), margin));
  }

  private static SearchTree.Step<List<Lattice>> split(
      List<Affine> rest, Affine law, Lattice median, double margin) {
    if (rest.isEmpty()) {
      Affine tenth = law.times(Sample.number("0.1"));
      return new SearchTree.Leaf<>(List.of(new Lattice(List.of(List.of(tenth))), median));
    }
    List<Affine> others = rest.subList(1, rest.size());
    return new SearchTree.Split<>(
        rest.get(0).plus(BigFraction.from(margin / 2)),
        split(others, law.minus(rest.get(0)), median, margin),
        split(others, law.plus(rest.get(0)), median, margin));
  }
}
