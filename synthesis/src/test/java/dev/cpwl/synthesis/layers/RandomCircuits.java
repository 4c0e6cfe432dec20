package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Lattice;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.synthesis.layers.Strategy.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Seeded circuits, boxes and points with small numbers, so that ties and duplicates are common. */
final class RandomCircuits {
  private final Random random;
  private final int inputs;

  RandomCircuits(long seed) {
    this.random = new Random(seed);
    this.inputs = 1 + random.nextInt(random.nextBoolean() ? 3 : 12);
  }

  int inputs() {
    return inputs;
  }

  List<Interval> box() {
    int style = random.nextInt(3);
    List<Interval> box = new ArrayList<>();
    for (int i = 0; i < inputs; i++) {
      BigFraction low = number();
      BigFraction high = low.add(1 + random.nextInt(6));
      box.add(new Interval(end(low, style), end(high, style)));
    }
    return box;
  }

  /** A point of a box; half of its coordinates are on a side, where there is one. */
  List<BigFraction> point(List<Interval> box) {
    List<BigFraction> point = new ArrayList<>();
    for (Interval side : box) {
      BigFraction low = side.low().orElse(BigFraction.of(-40));
      BigFraction high = side.high().orElse(BigFraction.of(40));
      int step = random.nextBoolean() ? 60 * random.nextInt(2) : random.nextInt(61);
      point.add(low.add(high.subtract(low).multiply(BigFraction.of(step, 60))));
    }
    return point;
  }

  Circuit circuit() {
    List<Gate> gates = new ArrayList<>();
    for (int count = random.nextInt(12); gates.size() < count; ) {
      int signals = inputs + gates.size();
      Affine form = form(signals);
      Extremum.Kind kind = random.nextBoolean() ? Extremum.Kind.MAX : Extremum.Kind.MIN;
      gates.add(
          switch (random.nextInt(5)) {
            case 0 -> new Curve(form, polyline());
            case 1 -> new Extremum(kind, List.of(form, form.times(number())));
            default -> new Extremum(kind, several(2, 5, () -> form(signals)));
          });
    }
    return new Circuit(inputs, gates, several(1, 3, () -> form(inputs + gates.size())));
  }

  /** A layout by any strategy. */
  Layout layout(Circuit circuit, List<Interval> box) {
    DepthAllocation allocation = new DepthAllocation(circuit, Integer.MAX_VALUE, Budget.UNLIMITED);
    Strategy strategy =
        new Strategy(
            random.nextBoolean()
                ? List.of()
                : allocation.deadlines(allocation.least() + random.nextInt(4)),
            Stream.of(Option.values())
                .filter(option -> random.nextBoolean())
                .collect(Collectors.toSet()));
    return Layering.of(circuit, box, strategy, layers -> Long.MAX_VALUE, Budget.UNLIMITED)
        .orElseThrow();
  }

  Lattice lattice() {
    return new Lattice(several(1, 9, () -> several(1, 9, () -> dense(0, inputs))));
  }

  /** A form with a weight for each of some signals. */
  Affine dense(int from, int to) {
    Affine.Sum sum = Affine.sum().add(number());
    IntStream.range(from, to).forEach(signal -> sum.add(number(), signal));
    return sum.build();
  }

  private Affine form(int signals) {
    Affine.Sum sum = Affine.sum().add(random.nextBoolean() ? number() : BigFraction.ZERO);
    for (int terms = random.nextInt(5); terms > 0; terms--) {
      int back = random.nextInt(random.nextBoolean() ? signals : Math.min(signals, 3));
      sum.add(number(), signals - 1 - back);
    }
    return sum.build();
  }

  private Polyline polyline() {
    List<BigFraction> xs = List.copyOf(new TreeSet<>(several(1, 6, this::number)));
    return new Polyline(xs, several(xs.size(), xs.size(), this::number), number(), number());
  }

  private <T> List<T> several(int least, int most, Supplier<T> item) {
    return Stream.generate(item).limit(least + random.nextInt(most - least + 1)).toList();
  }

  private Optional<BigFraction> end(BigFraction value, int style) {
    return style == 0 || (style == 1 && random.nextBoolean())
        ? Optional.of(value)
        : Optional.empty();
  }

  private BigFraction number() {
    return BigFraction.of(random.nextInt(7) - 3, random.nextInt(4) == 0 ? 3 : 1);
  }
}
