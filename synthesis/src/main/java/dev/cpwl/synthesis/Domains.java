package dev.cpwl.synthesis;

import dev.cpwl.check.Scope;
import dev.cpwl.check.Subject;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.partition.Partition;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Checks a declared domain, and finds a box around a function's domain. */
final class Domains {
  /**
   * In more inputs than this, slanted facets do not narrow the box: that takes two LPs an input.
   */
  private static final int MAX_BOXED_INPUTS = 32;

  private Domains() {}

  /**
   * An interval per input that holds the declared domain.
   *
   * @throws CpwlException if that is empty or flat
   */
  static List<Interval> declaredBox(Definition definition) {
    int inputs = definition.graph().inputs();
    List<Interval> box = Subject.plainBox(definition.halfSpaces(), inputs);
    if (definition.halfSpaces().stream().allMatch(halfSpace -> halfSpace.size() == 1)) {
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
            .cutBy(
                definition.halfSpaces().stream()
                    .map(halfSpace -> Row.of(halfSpace, inputs))
                    .toList());
    if (domain.isEmpty() || !domain.get().isFullDimensional()) {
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

  /** The declared box, narrowed to a partial function's pieces and their cracks. */
  static List<Interval> box(Partition partition) {
    Scope scope = partition.problem().scope();
    if (!partition.isPartial()) {
      return scope.subject().box();
    }
    Box hull =
        partition.pieces().stream()
            .map(piece -> piece.shape().box())
            .reduce(Box::hull)
            .orElseThrow();
    // Twice the reach of the cracks keeps the checker's bounds clear of a tie.
    return narrowed(
        scope,
        partition.checked().crackDistance() == 0
            ? hull
            : hull.grow(
                scope.widths().stream().mapToDouble(w -> 2 * Numbers.roundUp(w)).toArray()));
  }

  private static List<Interval> narrowed(Scope scope, Box hull) {
    List<Interval> box = new ArrayList<>(scope.subject().box());
    List<Affine> coordinates = scope.coordinates();
    for (int axis = 0; axis < hull.dimension(); axis++) {
      Affine coordinate = coordinates.get(axis);
      if (coordinate.isVariable()) {
        double width = hull.high(axis) - hull.low(axis);
        Interval range =
            new Interval(
                plain(hull.low(axis), width, RoundingMode.FLOOR),
                plain(hull.high(axis), width, RoundingMode.CEILING));
        box.set(coordinate.variable(0), box.get(coordinate.variable(0)).meet(range));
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
}
