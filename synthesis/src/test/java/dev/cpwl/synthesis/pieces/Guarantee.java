package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.Pieces;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.Settings;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.mutants.Probes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Looks for a point at which some pieces of a function of two inputs break their guarantee. */
final class Guarantee {
  private final Definition function;
  private final List<Probes.Probe> probes;
  private @Nullable List<Region> cases;

  Guarantee(Definition function) {
    this.function = function;
    this.probes = Probes.of(function);
  }

  /** Tries the usual probes, and the pieces' own corners. */
  Optional<Probes.Probe> refute(Pieces pieces) {
    List<Region> regions = pieces.regions();
    Stream<List<BigFraction>> corners =
        regions.stream().flatMap(region -> crossings(region.halfSpaces())).distinct();
    return Stream.concat(probes.stream(), Probes.at(function, corners))
        .filter(probe -> !holds(probe, regions, pieces.scope().isPartial()))
        .findFirst();
  }

  private boolean holds(Probes.Probe probe, List<Region> pieces, boolean partial) {
    List<BigFraction> point = probe.point();
    List<Region> here =
        pieces.stream().filter(piece -> Probes.isInside(piece.halfSpaces(), point)).toList();
    if (probe.value().isPresent()) {
      return here.stream().anyMatch(piece -> valueOf(piece, point).equals(probe.value().get()));
    }
    return (partial && here.isEmpty())
        || here.stream()
            .anyMatch(
                piece ->
                    cases().stream()
                        .anyMatch(
                            near ->
                                valueOf(near, point).equals(valueOf(piece, point))
                                    && isNear(near.halfSpaces(), point)));
  }

  private static List<BigFraction> valueOf(Region region, List<BigFraction> point) {
    return region.maps().stream().map(map -> map.evaluate(point::get)).toList();
  }

  /** The full-dimensional sets on which each case is the first to hold. */
  private List<Region> cases() {
    if (cases == null) {
      Definition exact =
          function
              .withTolerance(BigFraction.ZERO)
              .withCracks(List.of(BigFraction.ZERO, BigFraction.ZERO));
      cases = Synthesis.cases(exact, Settings.DEFAULT);
    }
    return cases;
  }

  /** A polygon's nearest point is the point itself, its foot on a facet, or a corner. */
  private boolean isNear(List<Affine> halfSpaces, List<BigFraction> point) {
    List<BigFraction> widths = function.crackWidths();
    if (Probes.isInside(halfSpaces, point) || widths.get(0).signum() == 0) {
      return Probes.isInside(halfSpaces, point);
    }
    Stream<List<BigFraction>> feet =
        halfSpaces.stream().map(halfSpace -> foot(halfSpace, point, widths));
    return Stream.concat(feet, crossings(halfSpaces))
        .filter(near -> Probes.isInside(halfSpaces, near))
        .map(near -> sum(i -> near.get(i).subtract(point.get(i)).divide(widths.get(i)).pow(2)))
        .anyMatch(square -> square.compareTo(BigFraction.ONE) <= 0);
  }

  private static List<BigFraction> foot(
      Affine halfSpace, List<BigFraction> point, List<BigFraction> widths) {
    IntFunction<BigFraction> normal = i -> halfSpace.weightOf(i).multiply(widths.get(i).pow(2));
    BigFraction share =
        halfSpace
            .evaluate(point::get)
            .divide(sum(i -> normal.apply(i).multiply(halfSpace.weightOf(i))));
    return IntStream.range(0, 2)
        .mapToObj(i -> point.get(i).subtract(share.multiply(normal.apply(i))))
        .toList();
  }

  private static BigFraction sum(IntFunction<BigFraction> term) {
    return term.apply(0).add(term.apply(1));
  }

  private static Stream<List<BigFraction>> crossings(List<Affine> halfSpaces) {
    List<List<BigFraction>> points = new ArrayList<>();
    for (int i = 0; i < halfSpaces.size(); i++) {
      for (Affine b : halfSpaces.subList(0, i)) {
        Affine a = halfSpaces.get(i);
        Affine inX = a.times(b.weightOf(1)).minus(b.times(a.weightOf(1)));
        Affine inY = a.times(b.weightOf(0)).minus(b.times(a.weightOf(0)));
        if (!inX.isConstant()) {
          points.add(
              Stream.of(inX, inY)
                  .map(line -> line.constant().divide(line.weight(0)).negate())
                  .toList());
        }
      }
    }
    return points.stream();
  }
}
