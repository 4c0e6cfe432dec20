package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** Random functions given case by case on a {@link Triangulation}: sound, noisy or faulty. */
final class Partitions {
  private static final int POINTS = 14;
  private static final String TOLERANCE = "tolerance 1e-6";

  /** A case: where all sides are at least 0, each output is its law. */
  private record Case(List<Affine> sides, List<Affine> laws) {}

  private final Dice dice;
  private final boolean bounded;
  private final int dimension;
  private final Triangulation triangulation;
  private final List<Case> cases = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();

  Partitions(Dice dice, boolean bounded, int size) {
    this.dice = dice;
    this.bounded = bounded;
    this.dimension = dice.pick(List.of(1, 2, 2, 2, 3));
    this.triangulation =
        new Triangulation(dice, dimension, bounded, dimension == 3 ? size / 2 : size);
    List<Map<List<BigFraction>, BigFraction>> outputs =
        dice.several(dice.oneIn(4) ? 2 : 1, HashMap::new);
    for (Triangulation.Simplex simplex : triangulation.simplices()) {
      List<Affine> laws = new ArrayList<>();
      outputs.forEach(
          values ->
              laws.add(
                  simplex.interpolate(
                      corner -> values.computeIfAbsent(corner, key -> dice.number()))));
      cases.add(new Case(simplex.sides(), laws));
    }
    dice.shuffle(cases);
  }

  /** Exactly continuous. A bounded one may lose cases, which leaves a domain that is not convex. */
  Sample clean() {
    if (bounded && dice.oneIn(3)) {
      cases.subList(0, dice.between(0, cases.size() / 2)).clear();
      return sample(Frame.any(dice, dimension), true, Optional.empty());
    }
    int last = cases.size() - 1;
    switch (dice.between(0, 3)) {
      case 0 -> cases.set(last, new Case(List.of(), cases.get(last).laws));
      case 1 -> cases.add(dice.between(0, last), dice.pick(cases));
      default -> {}
    }
    return sample(Frame.any(dice, dimension), false, Optional.empty());
  }

  /** Every number is a little off, so that cases overlap and leave cracks. */
  Sample noisy() {
    statements.add(TOLERANCE);
    BigFraction noise = dice.power(-17, -11);
    cases.replaceAll(each -> new Case(blur(each.sides, noise), blur(each.laws, noise)));
    return sample(new Frame(dice, dimension, 0, false), dice.oneIn(2), Optional.empty());
  }

  /** One case is lifted off its neighbours: by a hair, or by more than a tolerance. */
  Sample withJump() {
    boolean tolerant = bounded && dice.oneIn(3);
    if (tolerant) {
      statements.add(TOLERANCE);
    }
    int lifted = dice.between(0, cases.size() - 1);
    List<Affine> laws = new ArrayList<>(cases.get(lifted).laws);
    int output = dice.between(0, laws.size() - 1);
    BigFraction jump =
        dice.power(tolerant ? -6 : -20, 0).multiply(dice.oneIn(2) ? 1001 : -1001).divide(1000);
    laws.set(output, laws.get(output).plus(jump));
    cases.set(lifted, new Case(cases.get(lifted).sides, laws));
    Frame frame = tolerant ? new Frame(dice, dimension, 0, false) : Frame.any(dice, dimension);
    return sample(frame, bounded && dice.oneIn(2), Optional.of(Code.JUMP));
  }

  /** One case draws back from one of its sides, by a hair or altogether. */
  Sample withGap() {
    int shrunk = dice.between(0, cases.size() - 1);
    List<Affine> sides = new ArrayList<>(cases.get(shrunk).sides);
    int side = dice.between(0, sides.size() - 1);
    sides.set(side, sides.get(side).plus(dice.power(-20, 1).negate()));
    cases.set(shrunk, new Case(sides, cases.get(shrunk).laws));
    return sample(Frame.any(dice, dimension), false, Optional.of(Code.GAP));
  }

  private List<Affine> blur(List<Affine> forms, BigFraction noise) {
    return forms.stream()
        .map(
            form ->
                form.plus(
                    Affine.of(dice.several(dimension, dice::number), dice.number()).times(noise)))
        .toList();
  }

  /** The program. It is either {@code partial}, or has a domain if it is bounded. */
  private Sample sample(Frame frame, boolean partial, Optional<Code> refusal) {
    if (bounded && !partial) {
      statements.add("domain " + condition(frame, triangulation.boundary(), false));
    }
    // The boundaries that strict comparisons leave out would fall to an otherwise.
    boolean strict = dice.oneIn(3) && cases.stream().noneMatch(each -> each.sides.isEmpty());
    StringBuilder text = new StringBuilder("piecewise {\n");
    for (Case each : cases) {
      List<String> laws =
          each.laws.stream().map(law -> frame.text(law.times(frame.valueUnit()))).toList();
      text.append("    ")
          .append(each.sides.isEmpty() ? "otherwise" : condition(frame, each.sides, strict))
          .append(" -> ")
          .append(laws.size() == 1 ? laws.get(0) : laws)
          .append(";\n");
    }
    text.append(partial ? "    otherwise -> undefined;\n  }" : "  }");
    return new Sample(
        frame.function(statements, text.toString()),
        dice.several(
            POINTS,
            () -> frame.inputsAt(triangulation.pointOf(dice.pick(triangulation.simplices())))),
        frame.valueUnit().doubleValue(),
        refusal);
  }

  private String condition(Frame frame, List<Affine> sides, boolean someStrict) {
    return sides.stream()
        .map(side -> frame.text(side) + (someStrict && dice.oneIn(2) ? " > 0" : " >= 0"))
        .collect(Collectors.joining(" and "));
  }
}
