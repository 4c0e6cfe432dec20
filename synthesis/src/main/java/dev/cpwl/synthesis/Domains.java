package dev.cpwl.synthesis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.geometry.Box;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.pieces.Partition;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Checks a declared domain, and describes a function's domain to the later stages. */
final class Domains {
  /** In more inputs than this, slanted walls do not narrow the box: that takes two LPs an input. */
  private static final int MAX_BOXED_INPUTS = 32;

  private Domains() {}

  /**
   * An interval per input that holds the declared domain.
   *
   * @throws CpwlException if that is empty or flat
   */
  static List<Interval> declaredBox(Definition definition) {
    int inputs = definition.graph().inputs();
    List<Interval> box = new ArrayList<>(Collections.nCopies(inputs, Interval.ALL));
    for (Affine wall : definition.walls()) {
      if (wall.size() == 1) {
        Optional<BigFraction> end = Optional.of(wall.constant().divide(wall.weight(0)).negate());
        Interval half =
            wall.weight(0).signum() > 0
                ? new Interval(Optional.empty(), end)
                : new Interval(end, Optional.empty());
        box.set(wall.variable(0), intersect(box.get(wall.variable(0)), half));
      }
    }
    if (definition.walls().stream().allMatch(wall -> wall.size() == 1)) {
      int narrowest =
          box.stream()
              .filter(Interval::isBounded)
              .mapToInt(range -> range.high().orElseThrow().compareTo(range.low().orElseThrow()))
              .min()
              .orElse(1);
      if (narrowest <= 0) {
        throw noRoom(definition, narrowest < 0);
      }
      return box;
    }
    Optional<Polyhedron> domain =
        Polyhedron.space(inputs)
            .cutBy(definition.walls().stream().map(wall -> Row.of(wall, inputs)).toList());
    if (domain.isEmpty() || !domain.get().isSolid()) {
      throw noRoom(definition, domain.isEmpty());
    }
    return inputs > MAX_BOXED_INPUTS
        ? box
        : IntStream.range(0, inputs)
            .mapToObj(i -> domain.get().range(Row.of(Affine.ofVariable(i), inputs)))
            .toList();
  }

  private static CpwlException noRoom(Definition definition, boolean empty) {
    return new CpwlException(
        empty
            ? Diagnostic.error(
                    Code.BAD_DOMAIN,
                    definition.domainSpan(),
                    "the domain is empty: no point meets all its conditions")
                .withRemedy("check the directions of the comparisons")
            : Diagnostic.error(
                    Code.BAD_DOMAIN,
                    definition.domainSpan(),
                    "the domain is flat: its conditions fix an input, or a sum of inputs, to one value")
                .withRemedy("leave that input out and compute it with `let`"));
  }

  /** The declared box, narrowed to a partial function's pieces. */
  static List<Interval> box(List<Interval> declared, Partition partition) {
    if (!partition.isPartial()) {
      return declared;
    }
    Box hull =
        partition.pieces().stream()
            .map(piece -> piece.shape().box())
            .reduce(Box::hull)
            .orElseThrow()
            .grow(2 * partition.hairline());
    List<Interval> box = new ArrayList<>(declared);
    for (int axis = 0; axis < hull.dimension(); axis++) {
      Affine coordinate = partition.problem().basis().get(axis);
      if (coordinate.size() == 1) {
        double width = hull.high(axis) - hull.low(axis);
        Interval range =
            new Interval(
                plain(hull.low(axis), width, RoundingMode.FLOOR),
                plain(hull.high(axis), width, RoundingMode.CEILING));
        box.set(coordinate.variable(0), intersect(box.get(coordinate.variable(0)), range));
      }
    }
    return box;
  }

  /** An end rounded outwards to about a thousandth of the width. */
  private static Optional<BigFraction> plain(double end, double width, RoundingMode outwards) {
    if (!Double.isFinite(end)) {
      return Optional.empty();
    }
    BigDecimal size = new BigDecimal(Double.isFinite(width) ? width : Math.abs(end) + 1);
    return Optional.of(
        Numbers.of(new BigDecimal(end).setScale(size.scale() - size.precision() + 4, outwards)));
  }

  static Domain of(Definition definition, List<Interval> box, Optional<Partition> partition) {
    Optional<Partition> partial = partition.filter(Partition::isPartial);
    List<List<Affine>> regions =
        partial.stream()
            .flatMap(
                parts ->
                    parts.pieces().stream()
                        .map(piece -> parts.problem().lift(parts.ownWalls(piece))))
            .toList();
    // Where cracks cross, a point is off the nearest piece by up to the width of both.
    return new Domain(
        definition.walls(), regions, 2 * partial.map(Partition::hairline).orElse(0.0), box);
  }

  private static Interval intersect(Interval a, Interval b) {
    return new Interval(
        Stream.concat(a.low().stream(), b.low().stream()).reduce(Numbers::max),
        Stream.concat(a.high().stream(), b.high().stream()).reduce(Numbers::min));
  }
}
