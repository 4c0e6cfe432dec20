package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A quick look for jumps across facets. A proof finds every jump, but pays two linear programs for
 * each pair of pieces that touch and disagree. That is minutes where nearly all do, as in a
 * solver's regions with no tolerance, and there a few facets are enough to show one.
 *
 * <p>Doubles pick the facets. A jump is given only if it is certain, even among cases that were
 * left whole: inside the facet the laws differ by more than the tolerance, and no earlier piece
 * holds.
 */
final class Seams {
  /** The facets of about this many pieces are looked at first. */
  private static final int SAMPLED_PIECES = 16;

  /** The facets that are examined exactly: in the sample, and in all once a jump is known. */
  private static final int FIRST_EXAMINED = 16;

  private static final int FAR_EXAMINED = 64;
  private static final int MOST_EXAMINED = 256;

  /** A wall of a piece, a later piece across it, and about how far apart an output's laws are. */
  private record Seam(int first, Row wall, int second, int output, double estimate) {}

  private final List<Piece> pieces;
  private final Neighbours neighbours;
  private final BigFraction tolerance;
  private final Budget budget;

  Seams(List<Piece> pieces, Neighbours neighbours, BigFraction tolerance, Budget budget) {
    this.pieces = pieces;
    this.neighbours = neighbours;
    this.tolerance = tolerance;
    this.budget = budget;
  }

  /**
   * The jumps that seem largest. Doubles rule no facet out where there is no tolerance, or where
   * noise can grow along an endless facet, so there a sample of the pieces has to show one first.
   */
  List<Jump> jumps() {
    int stride = 1 + pieces.size() / SAMPLED_PIECES;
    if (tolerance.signum() > 0) {
      List<Jump> far =
          jumps(
              i -> i % stride == 0 && pieces.get(i).isEndless(),
              FAR_EXAMINED,
              seam -> pieces.get(seam.second).isEndless());
      return far.isEmpty()
          ? jumps(i -> true, MOST_EXAMINED, seam -> seam.estimate >= tolerance.doubleValue())
          : far;
    }
    List<Jump> sampled = jumps(i -> i % stride == 0, FIRST_EXAMINED, seam -> true);
    List<Jump> all = sampled.isEmpty() ? sampled : jumps(i -> true, MOST_EXAMINED, seam -> true);
    return all.isEmpty() ? sampled : all;
  }

  private List<Jump> jumps(IntPredicate sampled, int examined, Predicate<Seam> suspect) {
    int[] sample = IntStream.range(0, pieces.size()).filter(sampled).toArray();
    List<Seam> seams =
        budget.map("looking for jumps", sample.length, i -> seamsOf(sample[i])).stream()
            .flatMap(List::stream)
            .filter(suspect)
            .sorted(Comparator.comparingDouble(Seam::estimate).reversed())
            .limit(examined)
            .toList();
    return budget.map("measuring jumps", seams.size(), i -> jumpAt(seams.get(i))).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private List<Seam> seamsOf(int piece) {
    return neighbours.walls(piece).stream()
        .filter(wall -> pieces.get(piece).shape().isSolid())
        .flatMap(
            wall ->
                neighbours.across(piece, wall, 0).stream()
                    .filter(across -> across.piece() > piece)
                    .map(across -> seam(piece, wall, across.piece())))
        .toList();
  }

  private Seam seam(int first, Row wall, int second) {
    Piece a = pieces.get(first);
    Piece b = pieces.get(second);
    double[] middle = a.shape().estimateCentreOf(wall).orElseThrow();
    return IntStream.range(0, a.laws().size())
        .mapToObj(
            output -> {
              double gap = a.row(output).estimateAt(middle) - b.row(output).estimateAt(middle);
              return new Seam(first, wall, second, output, Math.abs(gap));
            })
        .max(Comparator.comparingDouble(Seam::estimate))
        .orElseThrow();
  }

  private Optional<Jump> jumpAt(Seam seam) {
    Piece first = pieces.get(seam.first);
    Piece second = pieces.get(seam.second);
    return second
        .closure()
        .cut(HalfSpace.of(seam.wall.negate()))
        .filter(Polyhedron::isSolid)
        .flatMap(beyond -> beyond.cutBy(first.shape().walls()))
        .filter(facet -> isTorn(seam, facet))
        .flatMap(facet -> Jump.on(facet, first, second, seam.output, tolerance));
  }

  /** Whether it is torn in its middle, or on the way out along a direction that widens the tear. */
  private boolean isTorn(Seam seam, Polyhedron facet) {
    Row gap =
        pieces.get(seam.first).row(seam.output).minus(pieces.get(seam.second).row(seam.output));
    return isTornAt(seam, gap, facet.inner())
        || (pieces.get(seam.first).isEndless()
            && Stream.of(gap, gap.negate())
                .filter(rise -> facet.maximize(rise) instanceof Optimum.Unbounded)
                .flatMap(
                    rise -> facet.cut(new HalfSpace(rise.negate().plus(tolerance), true)).stream())
                .anyMatch(far -> isTornAt(seam, gap, far.inner())));
  }

  private boolean isTornAt(Seam seam, Row gap, Point point) {
    double[] near = point.approximate();
    double rounding = 0x1p-48 * Arrays.stream(near).map(Math::abs).sum();
    return point.valueOf(gap).abs().compareTo(tolerance) > 0
        && Arrays.stream(neighbours.near(Box.at(near).grow(rounding)))
            .filter(other -> other != seam.first && other < seam.second)
            .noneMatch(other -> pieces.get(other).closure().contains(point));
  }
}
