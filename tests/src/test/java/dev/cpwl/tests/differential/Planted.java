package dev.cpwl.tests.differential;

import static org.assertj.core.api.Assertions.within;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Programs with one gap or one jump, planted just inside or just outside its limit, so that the
 * right verdict is known. The problems' tolerance and crack width are both 1.
 */
final class Planted {
  private static final int POINTS = 7;
  private static final BigFraction ONE = BigFraction.ONE;
  private static final Affine X = Affine.ofVariable(0);
  private static final Affine Y = Affine.ofVariable(1);

  private final Dice dice;
  private final int dimension;
  private final Frame frame;
  private final BigFraction reach;
  private final List<Affine> maps;

  /** Whether what is planted stays within its limit. */
  private final boolean sound;

  private final List<Affine> domain = new ArrayList<>();
  private final List<Case> cases = new ArrayList<>();
  private final List<List<BigFraction>> spots = new ArrayList<>();

  /** The jump that was planted, if it is over the tolerance. */
  private BigFraction leap = BigFraction.ZERO;

  Planted(Dice dice, int leastDimension) {
    this.dice = dice;
    this.dimension = Math.max(leastDimension, dice.pick(List.of(1, 2, 2, 3)));
    this.frame = Frame.tolerant(dice, dimension, ONE, ONE);
    this.reach = dice.power(2, 5);
    this.maps =
        dice.several(
            dice.oneIn(4) ? 2 : 1,
            () -> dice.linear(dimension).plus(dice.number()).times(dice.power(-3, 1)));
    this.sound = dice.oneIn(2);
    spot(BigFraction.ZERO);
  }

  /**
   * Two cases with a straight slot between them, perhaps with a kink across it. Without {@code
   * undefined} the slot may be two widths wide. With it, a slot of over one width is no crack, and
   * the cases may then differ by any amount.
   */
  Sample slot() {
    boolean partial = dice.oneIn(2);
    boolean jumps = partial || dice.oneIn(2);
    BigFraction limit = BigFraction.of(partial ? 1 : 2);
    boolean narrow = partial ? !sound || dice.oneIn(2) : sound || jumps;
    BigFraction gap = narrow && dice.oneIn(5) ? BigFraction.ZERO : beside(limit, narrow);
    cases.add(new Case(List.of(X.negate()), maps));
    cases.add(lifted(List.of(X.plus(gap.negate())), narrow ? sound : !partial));
    if (dimension > 1 && dice.oneIn(2)) {
      Affine kink = Y.times(dice.nonZero());
      List<Case> whole = List.copyOf(cases);
      cases.replaceAll(each -> each.within(Y.negate()));
      whole.forEach(each -> cases.add(each.within(Y).plus(0, kink)));
    }
    bound(dice.oneIn(4) ? dimension : 0);
    spot(gap.divide(2));
    return sample(partial, jumps ? Code.JUMP : Code.GAP);
  }

  /** A slot that opens from nothing. Its slant takes under 1e-4 off the distances across it. */
  Sample taper() {
    boolean partial = dice.oneIn(3);
    boolean jumps = partial || dice.oneIn(3);
    BigFraction gap = beside(BigFraction.of(partial ? 1 : 2), sound || jumps);
    cases.add(new Case(List.of(X.negate()), maps));
    cases.add(lifted(List.of(X.minus(Y.times(gap.divide(reach)))), sound || !jumps));
    domain.addAll(List.of(X.plus(reach), X.negate().plus(reach), Y, Y.negate().plus(reach)));
    bound(2);
    spot(gap.divide(2), reach);
    spot(gap.divide(4), reach.divide(2));
    return sample(partial, jumps ? Code.JUMP : Code.GAP);
  }

  /** A domain that reaches past a facet, an edge or a corner of its one case. */
  Sample rim() {
    List<Integer> steps =
        List.of(List.of(1), List.of(3, 4), List.of(1, 2, 2)).get(dice.between(0, dimension - 1));
    BigFraction unit = distance().divide(List.of(1, 5, 3).get(steps.size() - 1));
    List<Affine> sides = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      Affine axis = Affine.ofVariable(i);
      sides.add(axis.plus(unit.multiply(-steps.get(i))));
      domain.addAll(List.of(axis, axis.negate().plus(reach.multiply(100))));
    }
    cases.add(new Case(sides, maps));
    bound(steps.size());
    return sample(false, Code.GAP);
  }

  /** A sharp wedge in a longer one, whose tip is far from it though very near both its facets. */
  Sample wedge() {
    Affine half = X.times(dice.power(-6, -1));
    BigFraction lead = distance().multiply(half.weight(0)).negate();
    domain.addAll(List.of(half.minus(Y), half.plus(Y), X.negate().plus(reach.multiply(100))));
    cases.add(new Case(List.of(half.minus(Y).plus(lead), half.plus(Y).plus(lead)), maps));
    bound(2);
    spot(ONE.divide(2));
    return sample(false, Code.GAP);
  }

  /** Three or four overlapping half-planes round a hole, whose centre is as far from each. */
  Sample hole() {
    BigFraction radius = distance();
    Affine slanted = X.times(BigFraction.of(3, 5)).plus(Y.times(BigFraction.of(4, 5)));
    Stream.concat(
            Stream.of(X.negate(), Y.negate()), dice.oneIn(2) ? Stream.of(slanted) : Stream.of(X, Y))
        .forEach(normal -> cases.add(new Case(List.of(normal.plus(radius.negate())), maps)));
    bound(dice.oneIn(4) ? dimension : 2);
    return sample(false, Code.GAP);
  }

  /** Two bricks that face each other along just the ends of their facets. */
  Sample bricks() {
    boolean narrow = !sound || dice.oneIn(2);
    BigFraction gap = narrow && dice.oneIn(5) ? BigFraction.ZERO : beside(ONE, narrow);
    BigFraction shared = dice.power(-2, 1).multiply(4);
    Affine across = X.plus(gap.negate());
    cases.add(
        new Case(List.of(X.negate(), X.plus(reach), Y.negate().plus(shared), Y.plus(reach)), maps));
    cases.add(
        lifted(
            List.of(across, across.negate().plus(reach), Y, Y.negate().plus(reach)),
            narrow && sound));
    bound(2);
    spot(gap.divide(2), shared.divide(2));
    return sample(true, Code.JUMP);
  }

  /** A call that stays in the callee's domain, or leaves it by much less than a crack. */
  Sample call() {
    BigFraction over = sound ? BigFraction.ZERO : dice.power(-9, -1);
    String callee = "private function g(t) { domain 0 <= t <= 1; return 1000 t; }\n";
    String range = "domain 0 <= " + frame.text(X) + " <= " + Frame.text(over.add(1));
    return Interpreted.sample(
        callee + frame.function(List.of(range), "g(" + frame.text(X) + ")"),
        Verdict.soundIf(sound, Code.OUTSIDE_DOMAIN),
        points().stream().map(frame::inputsAt).toList(),
        1000);
  }

  /** How far the farthest point is from the cases. In a sound program it may be just the limit. */
  private BigFraction distance() {
    return sound && dice.oneIn(4) ? ONE : beside(ONE, sound);
  }

  /** A size to one side of a limit: mostly within a tenth to a thousandth of it. */
  private BigFraction beside(BigFraction limit, boolean within) {
    BigFraction factor =
        dice.oneIn(6) ? BigFraction.of(dice.between(2, 9)) : dice.power(-3, -1).add(1);
    return within ? limit.divide(factor) : limit.multiply(factor);
  }

  /** A case with one output off by up to the tolerance, or by more. */
  private Case lifted(List<Affine> sides, boolean within) {
    BigFraction jump =
        within && dice.oneIn(3) ? BigFraction.of(dice.between(0, 1)) : beside(ONE, within);
    leap = within ? leap : jump;
    return new Case(sides, maps)
        .plus(dice.between(0, maps.size() - 1), Affine.of(dice.oneIn(2) ? jump : jump.negate()));
  }

  /** Bounds the coordinates from one on. All but the first may be far thinner than a crack. */
  private void bound(int from) {
    for (int i = from; i < dimension; i++) {
      BigFraction half = i > 0 && dice.oneIn(2) ? dice.power(-4, -1) : reach;
      domain.add(Affine.ofVariable(i).plus(half));
      domain.add(Affine.ofVariable(i).negate().plus(half));
    }
  }

  private void spot(BigFraction... first) {
    spots.add(
        IntStream.range(0, dimension)
            .mapToObj(i -> i < first.length ? first[i] : BigFraction.ZERO)
            .toList());
  }

  private Sample sample(boolean partial, Code fault) {
    dice.shuffle(cases);
    cases.replaceAll(
        each ->
            new Case(
                each.sides().stream().map(side -> side.times(dice.power(-2, 2))).toList(),
                each.maps()));
    return new Piecewise(dice, frame, domain, cases, partial, leap)
        .sample(Verdict.soundIf(sound, fault), points());
  }

  /** The spots, and points that are off them in some coordinates, by a little or by a lot. */
  private List<List<BigFraction>> points() {
    List<List<BigFraction>> points = new ArrayList<>(spots);
    while (points.size() < POINTS) {
      BigFraction step = dice.oneIn(4) ? reach.divide(16) : BigFraction.of(1, 8);
      points.add(
          dice.pick(spots).stream()
              .map(u -> dice.oneIn(3) ? u : u.add(step.multiply(dice.between(-20, 20))))
              .toList());
    }
    return points;
  }
}
