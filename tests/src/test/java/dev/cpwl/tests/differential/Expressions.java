package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** Random nested expressions that use every construct, and are continuous unless rough. */
final class Expressions {
  private static final int POINTS = 14;
  private static final BigFraction TOLERANCE = BigFraction.of(1, 1000);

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

  /** Steps that jump by J, or where cases overlap by it. */
  private static final List<String> ROUGH_STEPS =
      List.of(
          "piecewise { G <= 0 -> A; otherwise -> A + C * G + J }",
          "piecewise { G <= J -> A; G >= -1 -> A + C * G; otherwise -> A }",
          "piecewise { L == 0 -> A + J; otherwise -> A }",
          "interpolate(A, [-2, 0, 0, 3], [C, 0, J, 1])");

  private final Dice dice;
  private final int dimension;
  private final boolean rough;
  private final Frame frame;
  private final List<String> statements = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final List<Affine> planes = new ArrayList<>();

  /** Starts a program. A rough one has a tolerance, and steps whose jumps are near it. */
  Expressions(Dice dice, boolean rough) {
    this.dice = dice;
    this.dimension = dice.between(1, 3);
    this.rough = rough;
    this.frame =
        rough
            ? Frame.tolerant(dice, dimension, TOLERANCE, TOLERANCE)
            : Frame.exact(dice, dimension);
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
              "(" + Frame.text(dice.number()) + ")",
              "J",
              "(" + Frame.text(dice.nonZero().multiply(TOLERANCE).divide(2)) + ")");
      String name = "v" + step;
      statements.add(
          "let "
              + name
              + " = "
              + fill(
                  dice.pick(rough && (step == 0 || dice.oneIn(3)) ? ROUGH_STEPS : STEPS),
                  meanings));
      names.add(name);
    }
    String last = names.get(size - 1);
    String result = dice.oneIn(4) ? "[" + last + ", " + value() + "]" : last;
    String text = frame.function(statements, Frame.text(frame.valueUnit()) + " * " + result);
    return Interpreted.sample(
        text.contains("ramp") ? HELPER + text : text,
        rough ? Verdict.OPEN : Verdict.SOUND,
        dice.several(POINTS, this::point),
        frame.valueUnit().doubleValue());
  }

  private static String fill(String step, Map<String, String> meanings) {
    return step.chars()
        .mapToObj(Character::toString)
        .map(letter -> meanings.getOrDefault(letter, letter))
        .collect(Collectors.joining());
  }

  /** Half-spaces that all leave a small simplex at the origin inside. */
  private String domain() {
    List<String> halfSpaces = new ArrayList<>();
    for (int i = 0; i < dimension; i++) {
      halfSpaces.add(frame.text(Affine.ofVariable(i)) + " >= " + -dice.between(0, 3));
      halfSpaces.add(frame.text(Affine.ofVariable(i)) + " <= " + dice.between(1, 4));
    }
    halfSpaces.add(frame.text(dice.linear(dimension)) + " <= 2");
    dice.shuffle(halfSpaces);
    return String.join(
        " and ", dice.oneIn(2) ? halfSpaces : halfSpaces.subList(0, dice.between(1, 2)));
  }

  private String value() {
    return names.isEmpty() || dice.oneIn(3)
        ? affine()
        : names.get(Math.max(dice.between(0, names.size() - 1), dice.between(0, names.size() - 1)));
  }

  private String affine() {
    Affine form = dice.linear(dimension).plus(dice.oneIn(2) ? dice.number() : BigFraction.ZERO);
    planes.add(dice.oneIn(2) ? form : form.plus(BigFraction.of(dice.between(-3, 2))));
    return "(" + frame.text(form) + ")";
  }

  /** A point, half of the time where some of the affine values have a kink or a knot. */
  private List<BigFraction> point() {
    List<BigFraction> point = dice.several(dimension, this::coordinate);
    return frame.inputsAt(dice.oneIn(2) ? point : Geometry.landmark(dice, point, planes));
  }

  private BigFraction coordinate() {
    return dice.oneIn(2)
        ? dice.number()
        : BigFraction.of(dice.between(-80, 80), dice.oneIn(8) ? 1 : 16);
  }
}
