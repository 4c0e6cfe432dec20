package dev.cpwl.synthesis.pieces;

import dev.cpwl.model.Affine;
import dev.cpwl.synthesis.geometry.Halfspace;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds cracks: uncovered space, narrower than the tolerance, between walls that face each other.
 *
 * <p>A solver's regions have a hairline crack along about half of their facets. Those are only
 * measured: across a width w, a network of slope L moves by at most L w, which goes into the error
 * bound. Each wider crack is cut out exactly and becomes two pieces, one with the law of either
 * side, so that the laws must agree in it and the network is proved there.
 */
final class Cracks {
  /** A crack is a hairline if the steepest law rises by less than this share of t across it. */
  private static final int HAIRLINE = 64;

  /**
   * What a search found.
   *
   * @param hairline a bound on the width of the cracks that have not become pieces
   */
  record Found(List<Piece> fillings, double hairline) {}

  private record Pair(int first, int second) {}

  private record Probe(List<Pair> wide, double hairline) {}

  private final List<Piece> pieces;
  private final Neighbours neighbours;
  private final Polyhedron domain;
  private final BigFraction tolerance;
  private final Budget budget;

  Cracks(
      List<Piece> pieces,
      Neighbours neighbours,
      Polyhedron domain,
      BigFraction tolerance,
      Budget budget) {
    this.pieces = pieces;
    this.neighbours = neighbours;
    this.domain = domain;
    this.tolerance = tolerance;
    this.budget = budget;
  }

  /** Looks beyond every facet. With {@code exactly}, even hairlines become pieces. */
  Found find(boolean exactly) {
    double steepest =
        pieces.stream()
            .flatMap(piece -> piece.rows().stream())
            .mapToDouble(Row::estimateNorm)
            .reduce(1, Math::max);
    double hairline = exactly ? 0 : tolerance.doubleValue() / HAIRLINE / steepest;
    List<Probe> probes =
        budget.map("looking for cracks", pieces.size(), piece -> probe(piece, hairline));
    List<Pair> wide = probes.stream().flatMap(probe -> probe.wide.stream()).distinct().toList();
    List<List<Piece>> fillings =
        budget.map(
            "filling cracks",
            wide.size(),
            i -> {
              Pair pair = wide.get(i);
              return between(pair.first, pair.second).stream()
                  .flatMap(
                      crack ->
                          Stream.of(
                              pieces.get(pair.first).into(crack),
                              pieces.get(pair.second).into(crack)))
                  .toList();
            });
    return new Found(
        fillings.stream().flatMap(List::stream).toList(),
        probes.stream().mapToDouble(Probe::hairline).max().orElse(0));
  }

  private Probe probe(int piece, double hairline) {
    Polyhedron shape = pieces.get(piece).shape();
    List<Pair> wide = new ArrayList<>();
    double widest = 0;
    for (Row wall : shape.isSolid() ? neighbours.walls(piece) : List.<Row>of()) {
      Optional<Neighbours.Across> across = neighbours.across(piece, wall, tolerance.doubleValue());
      double width = across.map(other -> width(shape, wall, other.wall(), hairline)).orElse(0.0);
      if (Double.isFinite(width)) {
        widest = Math.max(widest, width);
      } else {
        int other = across.orElseThrow().piece();
        wide.add(new Pair(Math.min(piece, other), Math.max(piece, other)));
      }
    }
    return new Probe(wide, widest);
  }

  /** A bound on how far a facet is from a facing wall; infinite if that is more than a hairline. */
  private static double width(Polyhedron shape, Row wall, Row facing, double hairline) {
    double norm = facing.estimateNorm() * (1 - 0x1p-40);
    double allowed = hairline * norm;
    // The own wall is 0 on the facet, so adding a multiple changes nothing there, and leaves only
    // noise.
    double rough =
        shape
            .box()
            .upperBound(
                facing,
                List.of(wall.negate()),
                new double[] {facing.estimateNorm() / wall.estimateNorm()});
    if (rough <= allowed / HAIRLINE) {
      return Math.max(0, rough) / norm;
    }
    Slack slack = Double.isFinite(allowed) ? Slack.of(BigFraction.from(allowed)) : Slack.NONE;
    return shape
        .closure()
        .cut(Halfspace.closed(wall.negate()))
        .map(facet -> facet.excess(facing, Row.zero(shape.dimension()), slack) / norm)
        .orElse(0.0);
  }

  /** The cracks between two pieces, exactly. */
  List<Polyhedron> between(int first, int second) {
    List<Polyhedron> cracks = new ArrayList<>();
    for (Row a : neighbours.walls(first)) {
      for (Row b : neighbours.walls(second)) {
        if (Neighbours.face(a, b)) {
          slab(first, a, second, b).ifPresent(slab -> cracks.addAll(uncovered(slab)));
        }
      }
    }
    return cracks;
  }

  /**
   * Beyond two facing walls, within the pieces' other walls, where the distances add to under t.
   */
  private Optional<Polyhedron> slab(int first, Row a, int second, Row b) {
    Affine width =
        a.toAffine().times(a.norm().reciprocal()).plus(b.toAffine().times(b.norm().reciprocal()));
    List<Row> walls = new ArrayList<>(List.of(a.negate(), b.negate()));
    Stream.concat(neighbours.walls(first).stream(), neighbours.walls(second).stream())
        .filter(wall -> !wall.equals(a) && !wall.equals(b))
        .forEach(walls::add);
    return domain
        .cutBy(walls)
        .flatMap(
            gap ->
                gap.cut(new Halfspace(Row.of(width.plus(tolerance.negate()), a.dimension()), true)))
        .filter(Polyhedron::isSolid);
  }

  private List<Polyhedron> uncovered(Polyhedron slab) {
    return Subtraction.of(
        slab,
        Arrays.stream(neighbours.near(slab.box())).mapToObj(i -> pieces.get(i).shape()).toList(),
        false,
        budget);
  }
}
