package dev.cpwl.parser.tables;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A piecewise affine function of one input, which may jump or be undefined in places.
 *
 * @param knots in rising order
 * @param maps forms of variable 0, or empty where there is no value. Map 2i holds between knots i -
 *     1 and i, and map 2i + 1 at knot i.
 */
record Univariate(List<BigFraction> knots, List<Optional<Affine>> maps) {
  static Univariate of(Affine affine) {
    return new Univariate(List.of(), List.of(Optional.of(affine)));
  }

  /** Traces a function from left to right, by asking for its map wherever that may change. */
  static Univariate trace(Function<LineProbe, Optional<Affine>> mapAt) {
    List<BigFraction> knots = new ArrayList<>();
    LineProbe probe = LineProbe.farLeft();
    List<Optional<Affine>> maps = new ArrayList<>(List.of(mapAt.apply(probe)));
    while (probe.next().isPresent()) {
      BigFraction x = probe.next().get();
      Optional<Affine> before = maps.get(maps.size() - 1);
      Optional<Affine> on = mapAt.apply(LineProbe.at(x));
      probe = LineProbe.justPast(x);
      Optional<Affine> after = mapAt.apply(probe);
      if (!after.equals(before) || !valueAt(on, x).equals(valueAt(before, x))) {
        knots.add(x);
        maps.add(on);
        maps.add(after);
      }
    }
    return new Univariate(knots, maps);
  }

  static Optional<BigFraction> valueAt(Optional<Affine> affine, BigFraction x) {
    return affine.map(form -> form.evaluate(variable -> x));
  }

  Optional<Affine> mapAt(LineProbe probe) {
    return maps.get(probe.place(knots, Affine.ofVariable(0)));
  }
}
