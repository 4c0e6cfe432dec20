package dev.cpwl.synthesis.jumps;

import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Two pieces whose affine maps for an output differ by more than the tolerance on a set that both
 * share.
 *
 * @param size the largest difference there; empty if it grows without limit
 * @param point where the difference is largest or, if it grows without limit, over the tolerance
 */
public record Jump(
    Piece first,
    Piece second,
    int output,
    Polyhedron where,
    Optional<BigFraction> size,
    Point point) {
  /** Orders jumps by size, the unbounded ones last. */
  public static final Comparator<Jump> BY_SIZE =
      Comparator.comparing((Jump jump) -> jump.size.isEmpty())
          .thenComparing(jump -> jump.size.orElse(BigFraction.ZERO));

  /** The jump between two pieces where their closures meet, if there is one. */
  public static Optional<Jump> between(
      Piece first, Piece second, int output, BigFraction tolerance) {
    return first.meet(second).flatMap(where -> on(where, first, second, output, tolerance));
  }

  static Optional<Jump> on(
      Polyhedron where, Piece first, Piece second, int output, BigFraction tolerance) {
    Row gap = first.row(output).minus(second.row(output));
    List<Jump> jumps = new ArrayList<>();
    for (Row rise : List.of(gap, gap.negate())) {
      Optional<BigFraction> size =
          where.maximize(rise) instanceof Optimum.Attained largest
              ? Optional.of(largest.value())
              : Optional.empty();
      if (size.isEmpty() || size.get().compareTo(tolerance) > 0) {
        Polyhedron worst =
            where
                .closure()
                .cut(new HalfSpace(rise.negate().plus(size.orElse(tolerance)), size.isEmpty()))
                .orElseThrow();
        jumps.add(new Jump(first, second, output, where, size, worst.plainPoint()));
      }
    }
    return jumps.stream().max(BY_SIZE);
  }
}
