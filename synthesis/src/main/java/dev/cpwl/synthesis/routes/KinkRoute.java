package dev.cpwl.synthesis.routes;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Rows;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.pieces.Piece;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A function whose kinks are whole hyperplanes h is one affine map plus a sum of c relu(h). The h
 * and c are estimated in doubles from neighbouring pieces, and the checker then compares the sum
 * with the function on each piece.
 */
final class KinkRoute {
  /** Two rounded hyperplanes count as one if their unit rows differ by less than this. */
  private static final double SAME_HYPERPLANE = 1e-7;

  /** The term {@code weight * relu(plane)}, and the plane times the size of the weight. */
  private record ReluTerm(Row plane, BigFraction weight, Row scaled) {
    /**
     * The term for the opposite side of the hyperplane: relu(-h) = relu(h) - h, so they differ by
     * an affine map.
     */
    ReluTerm flip() {
      return new ReluTerm(plane.negate(), weight, scaled.negate());
    }
  }

  private final Partition partition;
  private final int output;
  private final Budget budget;
  private final Slack slack;
  private final Row zero;
  private final List<double[]> centres;

  private KinkRoute(Partition partition, int output, Budget budget) {
    this.partition = partition;
    this.output = output;
    this.budget = budget;
    this.slack = partition.slack();
    this.zero = Row.zero(partition.dimension());
    this.centres =
        partition.pieces().stream().map(piece -> piece.shape().estimateCentre()).toList();
  }

  /** The sum for an output, if it seems to be one. */
  static Optional<Circuit> find(ListedFunction lattices, int output, Budget budget) {
    KinkRoute search = new KinkRoute(lattices.partition(), output, budget);
    return search.kinks(lattices.components(output).forms().size() - 1).map(search::sum);
  }

  /** The kinks; empty as soon as one is seen to run through a piece, or there are too many. */
  private Optional<List<ReluTerm>> kinks(int most) {
    List<ReluTerm> kinks = new ArrayList<>();
    Set<List<BigInteger>> seen = new HashSet<>();
    for (int piece = 0; piece < partition.pieces().size() && most > 0; piece++) {
      budget.check();
      for (Row facet : partition.neighbours().facets(piece)) {
        if (seen.contains(Rows.direction(facet)) || isNoisyCopy(facet, kinks)) {
          continue;
        }
        Optional<ReluTerm> kink = kinkAt(piece, facet);
        if (kink.isPresent()) {
          if (kinks.size() == most
              || IntStream.range(0, centres.size()).anyMatch(other -> crosses(kink.get(), other))) {
            return Optional.empty();
          }
          kinks.add(kink.get());
          Collections.addAll(seen, Rows.direction(facet), Rows.direction(facet.negate()));
        }
      }
    }
    return Optional.of(kinks);
  }

  private boolean isNoisyCopy(Row facet, List<ReluTerm> kinks) {
    if (slack.below() == 0) {
      return false;
    }
    List<Row> sides = List.of(facet, facet.negate());
    return kinks.stream()
        .anyMatch(
            kink ->
                sides.stream()
                    .anyMatch(side -> Rows.isNearlyOpposite(side, kink.plane, SAME_HYPERPLANE)));
  }

  /**
   * The change of the affine map across a facet, as a multiple of its row, if there is a change.
   */
  private Optional<ReluTerm> kinkAt(int index, Row facet) {
    Piece piece = partition.pieces().get(index);
    Optional<Piece> beyond =
        partition
            .neighbours()
            .across(index, facet, 2 * slack.above())
            .map(across -> partition.pieces().get(across.piece()));
    if (beyond.isEmpty() || (isClose(beyond.get(), piece) && isClose(piece, beyond.get()))) {
      return Optional.empty();
    }
    Affine plane = facet.toAffine();
    int axis =
        plane
            .variables()
            .boxed()
            .max(Comparator.comparing(i -> plane.weightOf(i).abs()))
            .orElseThrow();
    BigFraction weight =
        beyond
            .get()
            .affineMap(output)
            .minus(piece.affineMap(output))
            .weightOf(axis)
            .divide(plane.weightOf(axis));
    return Optional.of(
            new ReluTerm(facet, weight, Row.of(plane.times(weight.abs()), facet.dimension())))
        .filter(kink -> weight.signum() != 0);
  }

  private boolean isClose(Piece piece, Piece other) {
    return piece.affineMap(output).equals(other.affineMap(output))
        || piece
                .shape()
                .box()
                .hull(other.shape().box())
                .ceiling(piece.row(output), other.row(output))
            <= slack.below() / 16;
  }

  private boolean isActive(ReluTerm kink, int piece) {
    return kink.plane.estimateAt(centres.get(piece)) > 0;
  }

  /** Whether a kink runs through a piece by more than the slack, which allows for rounded data. */
  private boolean crosses(ReluTerm kink, int piece) {
    Polyhedron shape = partition.pieces().get(piece).shape();
    return isActive(kink, piece)
        ? !shape.isAtMost(zero, kink.scaled, slack)
        : !shape.isAtMost(kink.scaled, zero, slack);
  }

  private Circuit sum(List<ReluTerm> found) {
    // With every ReLU off on a constant piece, the affine part is a constant and needs no neuron.
    List<Piece> pieces = partition.pieces();
    int base =
        IntStream.range(0, pieces.size())
            .filter(i -> pieces.get(i).affineMap(output).isConstant())
            .findFirst()
            .orElse(0);
    List<ReluTerm> kinks =
        found.stream().map(kink -> isActive(kink, base) ? kink.flip() : kink).toList();
    GraphBuilder builder = new GraphBuilder(partition.dimension());
    Affine.Sum sum = Affine.sum().add(pieces.get(base).affineMap(output));
    kinks.forEach(kink -> sum.add(kink.weight, builder.relu(kink.plane.toAffine())));
    return builder.circuit(List.of(sum.build()));
  }
}
