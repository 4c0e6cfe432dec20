package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/** Random functions given case by case on a {@link Triangulation}: sound, noisy or faulty. */
final class Partitions {
  private static final int POINTS = 8;

  private final Dice dice;
  private final boolean bounded;
  private final int dimension;
  private final Triangulation triangulation;
  private final List<Case> cases = new ArrayList<>();

  /** The crack width and the tolerance, for the programs that have them. */
  private final BigFraction width;

  private final BigFraction tolerance;

  Partitions(Dice dice, boolean bounded, int size) {
    this(dice, bounded, size, 8);
  }

  /** Noise in three inputs costs a hundred times the usual, so it is drawn less often. */
  static Partitions forNoise(Dice dice, int size) {
    return new Partitions(dice, true, size, 100);
  }

  private Partitions(Dice dice, boolean bounded, int size, int rarity) {
    this.dice = dice;
    this.bounded = bounded;
    this.dimension = dice.oneIn(rarity) ? 3 : dice.pick(List.of(1, 2, 2));
    this.triangulation =
        new Triangulation(dice, dimension, bounded, dimension == 3 ? size / 2 : size);
    this.width = dice.power(-7, -2);
    this.tolerance = width.multiply(dice.power(-1, 2));
    List<Map<List<BigFraction>, BigFraction>> outputs =
        dice.several(dice.oneIn(4) ? 2 : 1, HashMap::new);
    for (Triangulation.Simplex simplex : triangulation.simplices()) {
      List<Affine> maps = new ArrayList<>();
      outputs.forEach(
          values ->
              maps.add(
                  simplex.interpolate(
                      corner -> values.computeIfAbsent(corner, key -> dice.number()))));
      cases.add(new Case(simplex.sides(), maps));
    }
    dice.shuffle(cases);
  }

  /** Exactly continuous. A bounded one may lose cases, which leaves a domain that is not convex. */
  Sample clean() {
    if (bounded && dice.oneIn(3)) {
      cases.subList(0, dice.between(0, cases.size() / 2)).clear();
      return sample(Frame.exact(dice, dimension), true, Verdict.SOUND);
    }
    int last = cases.size() - 1;
    switch (dice.between(0, 3)) {
      case 0 -> cases.set(last, new Case(List.of(), cases.get(last).maps()));
      case 1 -> cases.add(dice.between(0, last), dice.pick(cases));
      default -> {}
    }
    return sample(Frame.exact(dice, dimension), false, Verdict.SOUND);
  }

  /** Every number is a little off, so that cases overlap and leave cracks, well within limits. */
  Sample noisy() {
    BigFraction level = dice.power(-10, -5);
    blur(width.multiply(level), tolerance.multiply(level));
    return sample(tolerant(), dice.oneIn(2), Verdict.SOUND);
  }

  /** The noise is near the limits, so that many are refused and the others only just compile. */
  Sample rough() {
    blur(
        width.multiply(dice.power(-2, 0)).divide(4),
        tolerance.multiply(dice.power(-1, 0)).divide(8));
    return sample(tolerant(), dice.oneIn(2), Verdict.OPEN);
  }

  /** With no tolerance, one case is lifted off its neighbours by as little as a hair. */
  Sample withJump() {
    lift(dice.between(0, cases.size() - 1), Affine.of(dice.power(-20, 0)));
    return sample(
        Frame.exact(dice, dimension), bounded && dice.oneIn(2), Verdict.refused(Code.JUMP));
  }

  /**
   * One case, or just one corner of it, is lifted by the tolerance, a little less or a little more.
   */
  Sample withStep() {
    int lifted = dice.between(0, cases.size() - 1);
    int side = dice.pick(List.of(-1, 0, 1, 1));
    // A simplex's sides are 1 at the opposite corner. On a line that may be an end of the domain.
    Affine shape =
        dimension > 1 && dice.oneIn(2)
            ? dice.pick(cases.get(lifted).sides())
            : Affine.of(BigFraction.ONE);
    lift(lifted, shape.times(tolerance.multiply(dice.power(-9, -1).multiply(side).add(1))));
    return sample(tolerant(), dice.oneIn(2), Verdict.soundIf(side <= 0, Code.JUMP));
  }

  /** With no tolerance, one case draws back from one of its sides, by a hair or altogether. */
  Sample withGap() {
    int shrunk = dice.between(0, cases.size() - 1);
    List<Affine> sides = new ArrayList<>(cases.get(shrunk).sides());
    int side = dice.between(0, sides.size() - 1);
    sides.set(side, sides.get(side).plus(dice.power(-20, 1).negate()));
    cases.set(shrunk, new Case(sides, cases.get(shrunk).maps()));
    return sample(Frame.exact(dice, dimension), false, Verdict.refused(Code.GAP));
  }

  private void lift(int lifted, Affine change) {
    Case old = cases.get(lifted);
    int output = dice.between(0, old.maps().size() - 1);
    cases.set(lifted, old.plus(output, dice.oneIn(2) ? change : change.negate()));
  }

  private void blur(BigFraction halfSpaces, BigFraction maps) {
    cases.replaceAll(each -> new Case(blur(each.sides(), halfSpaces), blur(each.maps(), maps)));
  }

  private List<Affine> blur(List<Affine> forms, BigFraction noise) {
    return forms.stream().map(form -> form.plus(tilt().plus(dice.number()).times(noise))).toList();
  }

  private Affine tilt() {
    return dice.oneIn(3)
        ? Affine.ZERO
        : dice.linear(dimension).times(BigFraction.of(1, Triangulation.RADIUS));
  }

  private Frame tolerant() {
    return Frame.tolerant(dice, dimension, tolerance, width);
  }

  /** The program. It is either {@code partial}, or has a domain if it is bounded. */
  private Sample sample(Frame frame, boolean partial, Verdict verdict) {
    List<Affine> domain = bounded && !partial ? triangulation.boundary() : List.of();
    return new Piecewise(dice, frame, domain, cases, partial, BigFraction.ZERO)
        .sample(
            verdict,
            dice.several(
                POINTS, () -> triangulation.pointOf(dice.pick(triangulation.simplices()))));
  }
}
