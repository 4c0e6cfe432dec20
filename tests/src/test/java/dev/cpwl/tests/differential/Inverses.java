package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Random uses of {@code inverse}, on a line through some knots, which may stall or turn back. */
final class Inverses {
  private static final int POINTS = 10;

  private final Dice dice;
  private final int dimension;
  private final Frame frame;
  private final Affine argument;
  private final boolean bounded;
  private final List<BigFraction> xs;

  /** Rising; the program has them times {@code sign}. */
  private final List<BigFraction> ys;

  private final int sign;

  Inverses(Dice dice, int size) {
    this.dice = dice;
    this.dimension = dice.oneIn(3) ? 2 : 1;
    this.frame = Frame.exact(dice, dimension);
    this.argument = dice.linear(dimension);
    this.bounded = dice.oneIn(2);
    this.xs = dice.rising(size + 2).stream().map(frame.valueUnit()::multiply).toList();
    this.ys = new ArrayList<>(dice.rising(size + 2));
    this.sign = dice.oneIn(2) ? 1 : -1;
  }

  Sample draw() {
    boolean sound = !dice.oneIn(5);
    if (!sound) {
      int knot = dice.between(1, ys.size() - 2);
      ys.set(knot, ys.get(knot + 1).add(dice.oneIn(2) ? BigFraction.ZERO : dice.power(-20, 0)));
    }
    String range = Frame.text(xs.get(0)) + " <= t <= " + Frame.text(xs.get(xs.size() - 1));
    String callee =
        "private function g(t) { %sreturn %d * (%s); }\n"
            .formatted(bounded ? "domain " + range + "; " : "", sign, line());
    String call = "inverse(g, " + frame.text(argument.times(BigFraction.of(sign))) + ")";
    return new Sample(
        callee + frame.function(List.of(), call),
        Verdict.soundIf(sound, Code.NO_INVERSE),
        BigFraction.ZERO,
        dice.several(POINTS, () -> frame.inputsAt(point())),
        x -> promiseAt(argument.evaluate(frame.coordinatesAt(x)::get)),
        frame.valueUnit().doubleValue());
  }

  /** The line as a table, a sum of hinges, or a ladder of cases. */
  private String line() {
    StringBuilder hinges = new StringBuilder(affineMap(0));
    StringBuilder ladder = new StringBuilder("piecewise { ");
    for (int i = 1; i < xs.size() - 1; i++) {
      String knot = Frame.text(xs.get(i));
      hinges.append(
          " + %s * relu(t - %s)".formatted(Frame.text(slope(i).subtract(slope(i - 1))), knot));
      ladder.append("t < %s -> %s; ".formatted(knot, affineMap(i - 1)));
    }
    return dice.pick(
        List.of(
            "extrapolate(t, " + Frame.text(xs) + ", " + Frame.text(ys) + ")",
            hinges.toString(),
            ladder + "otherwise -> " + affineMap(xs.size() - 2) + " }"));
  }

  private String affineMap(int i) {
    return "%s + %s * (t - %s)"
        .formatted(Frame.text(ys.get(i)), Frame.text(slope(i)), Frame.text(xs.get(i)));
  }

  private BigFraction slope(int i) {
    return ys.get(i + 1).subtract(ys.get(i)).divide(xs.get(i + 1).subtract(xs.get(i)));
  }

  private List<BigFraction> point() {
    List<BigFraction> point = dice.several(dimension, dice::number);
    return dice.oneIn(2)
        ? point
        : Geometry.landmark(dice, point, ys.stream().map(y -> argument.plus(y.negate())).toList());
  }

  private Promise promiseAt(BigFraction y) {
    List<Affine> ends =
        List.of(
            Affine.ofVariable(0).plus(ys.get(0).negate()),
            Affine.ofVariable(0).negate().plus(ys.get(ys.size() - 1)));
    if (bounded && Geometry.isBeyond(List.of(y), ends, BigFraction.ZERO)) {
      return Promise.outside(distance -> Geometry.isBeyond(List.of(y), ends, distance));
    }
    int i =
        (int) IntStream.range(1, ys.size() - 1).filter(k -> ys.get(k).compareTo(y) <= 0).count();
    return Promise.of(List.of(xs.get(i).add(y.subtract(ys.get(i)).divide(slope(i)))));
  }
}
