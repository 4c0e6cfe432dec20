package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A function given case by case: its text, and what the guarantee says of it. The promises come
 * from the cases themselves, so they owe nothing to the parser or to the compiler's pieces.
 */
final class Piecewise {

  /** What is left of a limit after a margin, where the guarantee's words leave room. */
  private static final BigFraction NEARLY = BigFraction.of(9999, 10_000);

  private final Dice dice;
  private final Frame frame;
  private final List<Affine> domain;
  private final List<Case> cases;
  private final boolean partial;
  private final BigFraction leap;
  private final Set<Affine> strict = new HashSet<>();

  /** A case that is near a point, and its nearest point. */
  private record Foot(Case owner, List<BigFraction> point, BigFraction squareDistance) {}

  /**
   * Settles which comparisons are strict.
   *
   * @param domain forms that are at least 0 on the declared domain
   * @param partial whether it ends in {@code otherwise -> undefined}
   * @param leap how far cases may differ that are just over a crack apart. A continuous result has
   *     to bridge that, and may start to on their rims.
   */
  Piecewise(
      Dice dice,
      Frame frame,
      List<Affine> domain,
      List<Case> cases,
      boolean partial,
      BigFraction leap) {
    this.dice = dice;
    this.frame = frame;
    this.domain = domain;
    this.cases = cases;
    this.partial = partial;
    this.leap = leap;
    // The boundaries that strict comparisons leave out would fall to an otherwise.
    if (dice.oneIn(3) && cases.stream().noneMatch(each -> each.sides().isEmpty())) {
      sides().filter(side -> dice.oneIn(2)).forEach(strict::add);
    }
  }

  /** Another function without one of its cases. */
  private Piecewise(Piecewise whole, int dropped) {
    this.dice = whole.dice;
    this.frame = whole.frame;
    this.domain = whole.domain;
    this.cases = new ArrayList<>(whole.cases);
    this.partial = whole.partial;
    this.leap = whole.leap;
    cases.remove(dropped);
    strict.addAll(whole.strict);
  }

  /** The program, to be judged at some points and at the facets and vertices near them. */
  Sample sample(Verdict verdict, List<List<BigFraction>> points) {
    List<Affine> planes = Stream.concat(sides(), domain.stream()).toList();
    List<List<BigFraction>> all =
        points.stream()
            .flatMap(point -> Stream.of(point, Geometry.landmark(dice, point, planes)))
            .distinct()
            .toList();
    return sampleAt(verdict, all);
  }

  private Sample sampleAt(Verdict verdict, List<List<BigFraction>> all) {
    double largest =
        all.stream()
            .flatMap(point -> cases.stream().flatMap(each -> valuesOf(each, point).stream()))
            .mapToDouble(value -> Math.abs(value.doubleValue()))
            .reduce(frame.valueUnit().doubleValue(), Math::max);
    return new Sample(
        text(),
        verdict,
        frame.tolerance(),
        all.stream().map(frame::inputsAt).toList(),
        x -> promiseAt(frame.coordinatesAt(x)),
        largest,
        () ->
            IntStream.range(0, cases.size() > 1 ? cases.size() : 0)
                .mapToObj(dropped -> new Piecewise(this, dropped).sampleAt(Verdict.OPEN, all)));
  }

  private Stream<Affine> sides() {
    return cases.stream().flatMap(each -> each.sides().stream());
  }

  private String text() {
    StringBuilder text = new StringBuilder("piecewise {\n");
    for (Case each : cases) {
      List<String> maps =
          each.maps().stream().map(map -> frame.text(map.times(frame.valueUnit()))).toList();
      text.append("    ")
          .append(each.sides().isEmpty() ? "otherwise" : condition(each.sides(), strict))
          .append(" -> ")
          .append(maps.size() == 1 ? maps.get(0) : maps)
          .append(";\n");
    }
    text.append(partial ? "    otherwise -> undefined;\n  }" : "  }");
    return frame.function(
        domain.isEmpty() ? List.of() : List.of("domain " + condition(domain, Set.of())),
        text.toString());
  }

  private String condition(List<Affine> sides, Set<Affine> open) {
    return sides.stream()
        .map(side -> frame.text(side) + (open.contains(side) ? " > 0" : " >= 0"))
        .collect(Collectors.joining(" and "));
  }

  private Promise promiseAt(List<BigFraction> point) {
    if (Geometry.isBeyond(point, domain, BigFraction.ZERO)) {
      return Promise.outside(distance -> Geometry.isBeyond(point, domain, distance));
    }
    for (Case each : cases) {
      if (each.sides().stream()
          .allMatch(
              side -> side.evaluate(point::get).signum() >= (strict.contains(side) ? 1 : 0))) {
        return Promise.of(valuesOf(each, point));
      }
    }
    List<Foot> near = feet(point, frame.width());
    if (near.isEmpty() && !partial) {
      return Promise.GAP;
    }
    if (near.isEmpty()) {
      return Promise.outside(distance -> feet(point, frame.width().add(distance)).isEmpty());
    }
    boolean inside =
        !partial
            || near.stream().anyMatch(foot -> foot.squareDistance.signum() == 0)
            || near.stream().anyMatch(a -> near.stream().anyMatch(b -> isCrack(a, b)));
    return new Promise(
        inside ? Promise.Place.INSIDE : Promise.Place.FRINGE,
        near.stream().map(foot -> valuesOf(foot.owner, foot.point)).toList(),
        Optional.of(riseOverACrack().add(leap.multiply(frame.valueUnit()))));
  }

  /** At least how much the steepest affine map changes over one crack width. */
  private BigFraction riseOverACrack() {
    return cases.stream()
        .flatMap(each -> each.maps().stream())
        .map(
            map ->
                map.variables()
                    .mapToObj(i -> map.weightOf(i).abs())
                    .reduce(BigFraction.ZERO, BigFraction::add))
        .reduce(BigFraction.ZERO, Numbers::max)
        .multiply(frame.width())
        .multiply(frame.valueUnit());
  }

  /** The cases within a true distance of a point. */
  private List<Foot> feet(List<BigFraction> point, BigFraction distance) {
    return cases.stream()
        .filter(each -> !Geometry.isBeyond(point, each.sides(), distance))
        .flatMap(
            each ->
                Geometry.nearest(
                    point, Stream.concat(each.sides().stream(), domain.stream()).toList())
                    .map(foot -> new Foot(each, foot, Geometry.squareDistance(point, foot)))
                    .stream())
        .filter(foot -> foot.squareDistance.compareTo(distance.pow(2)) <= 0)
        .toList();
  }

  /**
   * Whether a point is straight between its two feet, on facets that face across a narrow crack.
   */
  private boolean isCrack(Foot first, Foot second) {
    BigFraction across = Geometry.squareDistance(first.point, second.point);
    // By the law of cosines, this is -2ab cos of the angle at the point.
    BigFraction excess = across.subtract(first.squareDistance).subtract(second.squareDistance);
    BigFraction straight = first.squareDistance.multiply(second.squareDistance).multiply(4);
    return excess.signum() > 0
        && excess.pow(2).compareTo(straight.multiply(NEARLY)) > 0
        && across.compareTo(frame.width().pow(2).multiply(NEARLY)) < 0
        && isMidHalfSpace(first, across)
        && isMidHalfSpace(second, across);
  }

  private static boolean isMidHalfSpace(Foot foot, BigFraction squareRoom) {
    return foot.owner.sides().stream()
            .filter(side -> Geometry.squareDistance(foot.point, side).compareTo(squareRoom) <= 0)
            .count()
        == 1;
  }

  private List<BigFraction> valuesOf(Case each, List<BigFraction> point) {
    return each.maps().stream()
        .map(map -> map.evaluate(point::get).multiply(frame.valueUnit()))
        .toList();
  }
}
