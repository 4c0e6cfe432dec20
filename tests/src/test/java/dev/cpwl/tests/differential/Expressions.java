package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** Random nested expressions that use every construct, and are continuous by construction. */
final class Expressions {
  private static final int POINTS = 14;

  private static final String HELPER =
      """
      private function ramp(t) {
        domain t >= 0;
        return min(t, 2 - t / 2);
      }
      """;

  /**
   * The steps. A, G and H stand for earlier values, L for an affine one that is not constant, and C
   * for a number. Where cases meet, what tells their values apart is 0.
   */
  private static final List<String> STEPS =
      List.of(
          "A + C * G",
          "max(A, G)",
          "min(A, G, H)",
          "max(A, G, L, C)",
          "abs(A) + C * H",
          "relu(A) - relu(G)",
          "clamp(A, -1, 2)",
          "sum(abs([A, G, L]))",
          "interpolate(A, [-2, 0, 1, 3], [C, 1, 0, C])",
          "extrapolate(A, [2, 1, -1], [C, 0, 2])",
          "piecewise { G <= 0 -> A; otherwise -> A + C * G }",
          "piecewise { L < 0 -> A - L; L > 0 -> A + C * L }",
          "piecewise { G == 0 -> A; G < 0 -> A + G; G > 0 -> A + C * G }",
          "piecewise { G <= 0 and H < 0 -> A; otherwise -> A + C * max(G, H) }",
          "piecewise { G < 0 or not H > 0 -> A; otherwise -> A + C * min(G, H) }",
          "piecewise { -1 <= G <= 1 -> A; G > 0 -> A + G - 1; otherwise -> A + C * (G + 1) }",
          "piecewise { G >= 0 -> piecewise { G >= -1 -> A + G; otherwise -> 99 }; otherwise -> A }",
          "piecewise { G >= 0 -> A + ramp(G); otherwise -> A }",
          "piecewise { G < 0 -> A; otherwise -> 1 } + piecewise { G < 0 -> 1; otherwise -> A }");

  private final Dice dice;
  private final int dimension;
  private final Frame frame;
  private final List<String> statements = new ArrayList<>();
  private final List<String> names = new ArrayList<>();

  Expressions(Dice dice) {
    this.dice = dice;
    this.dimension = dice.between(1, 3);
    this.frame = Frame.any(dice, dimension);
  }

  Sample draw(int size) {
    if (dice.oneIn(2)) {
      statements.add("domain " + domain());
    }
    for (int step = 0; step < size; step++) {
      Map<String, String> meanings =
          Map.of(
              "A",
              value(),
              "G",
              value(),
              "H",
              value(),
              "L",
              affine(),
              "C",
              "(" + Frame.text(dice.number()) + ")");
      String name = "v" + step;
      statements.add("let " + name + " = " + fill(dice.pick(STEPS), meanings));
      names.add(name);
    }
    String last = names.get(size - 1);
    String result = dice.oneIn(4) ? "[" + last + ", " + value() + "]" : last;
    String text = frame.function(statements, Frame.text(frame.valueUnit()) + " * " + result);
    return new Sample(
        text.contains("ramp") ? HELPER + text : text,
        dice.several(POINTS, () -> frame.inputsAt(dice.several(dimension, this::coordinate))),
        frame.valueUnit().doubleValue(),
        Optional.empty());
  }

  private static String fill(String step, Map<String, String> meanings) {
    return step.chars()
        .mapToObj(Character::toString)
        .map(letter -> meanings.getOrDefault(letter, letter))
        .collect(Collectors.joining());
  }

  /** Walls that all leave a small simplex at the origin inside. */
  private String domain() {
    List<String> walls = new ArrayList<>();
    for (int i = 0; i < dimension; i++) {
      walls.add(frame.text(Affine.ofVariable(i)) + " >= " + -dice.between(0, 3));
      walls.add(frame.text(Affine.ofVariable(i)) + " <= " + dice.between(1, 4));
    }
    walls.add(frame.text(linear()) + " <= 2");
    dice.shuffle(walls);
    return String.join(" and ", dice.oneIn(2) ? walls : walls.subList(0, dice.between(1, 2)));
  }

  private String value() {
    return names.isEmpty() || dice.oneIn(3)
        ? affine()
        : names.get(Math.max(dice.between(0, names.size() - 1), dice.between(0, names.size() - 1)));
  }

  private String affine() {
    return "(" + frame.text(linear().plus(dice.oneIn(2) ? dice.number() : BigFraction.ZERO)) + ")";
  }

  private Affine linear() {
    List<BigFraction> weights = new ArrayList<>(dice.several(dimension, dice::number));
    weights.set(dice.between(0, dimension - 1), dice.nonZero());
    return Affine.of(weights, BigFraction.ZERO);
  }

  private BigFraction coordinate() {
    return dice.oneIn(2)
        ? dice.number()
        : BigFraction.of(dice.between(-80, 80), dice.oneIn(8) ? 1 : 16);
  }
}
