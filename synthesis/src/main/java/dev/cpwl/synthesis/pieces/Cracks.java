package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.Atlas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.Facets.Facing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Closes the cracks between walls that face each other, in one of two ways that the checker
 * accepts.
 *
 * <p>A solver's regions have a hairline along about half of their facets, and cutting thousands out
 * would take hours. There each side is <em>stretched</em> over the crack. A network is sought for
 * the cases as they were, and checked on the stretched ones.
 *
 * <p>A wider crack is cut out exactly and <em>bridged</em>: it becomes a piece with the laws of
 * either side, so that those must agree in it. Among many pieces it is stretched over too at first,
 * for the search as well, which may show a jump where a stretched piece overlaps a third.
 */
final class Cracks {
  /** Walls that face each other are not quite parallel, so a stretch is a little over the width. */
  private static final double MARGIN = 1.0625;

  /** A crack beside a third case is left to that case if it has this share of the width. */
  private static final double NARROWER = 0x1p-6;

  /** Among many pieces, a crack keeps what this many splits leave of it. */
  private static final int FEW_SPLITS = 4;

  /** The most cells into which one part of a crack is cut. */
  private static final int MAX_CELLS = 24;

  /**
   * The most {@link Polyhedron#effort} of the pieces beside which a partial function's cracks are
   * bridged.
   */
  private static final long MOST_EFFORT = 30_000;

  /** A piece's facing walls, how far each of its walls has to move, and how far it did. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Probe(List<Facing> facings, double[] needed, double[] moved, Piece piece) {}

  private final Problem problem;
  private final List<Piece> cases;
  private final Neighbours neighbours;
  private final Polyhedron domain;
  private final Atlas atlas;
  private final Fillings fillings;
  private final Metric metric;
  private final Facets facets;
  private final boolean few;
  private final boolean hurried;
  private final double hairline;
  private final Budget budget;

  Cracks(ListedCases found, Atlas atlas, Fillings fillings, Care care, Budget budget) {
    this.problem = found.problem();
    this.cases = found.pieces();
    this.neighbours = found.neighbours();
    this.domain = found.domain();
    this.atlas = atlas;
    this.fillings = fillings;
    this.budget = budget;
    this.metric = new Metric(problem.scope().widths());
    this.few = !found.areMany();
    this.hurried = !few && care == Care.HOPEFUL;
    this.facets = new Facets(cases, neighbours, domain, metric, few);
    double steepest =
        cases.stream()
            .flatMap(piece -> piece.rows().stream())
            .mapToDouble(law -> metric.estimateNorm(law.approximate()))
            .reduce(Double.MIN_NORMAL, Math::max);
    double unseen =
        IntStream.range(0, domain.dimension())
            .mapToDouble(axis -> Warnings.WIDE_CRACK * fillings.range(axis) / metric.width(axis))
            .reduce(1, Math::min);
    this.hairline = care.hairline * Math.min(unseen, problem.tolerance().doubleValue() / steepest);
  }

  /** Closes what it can, and gives the cases as the search is to see them. */
  List<Piece> close() {
    List<List<Facing>> facings =
        budget.map("looking for cracks", cases.size(), piece -> facets.of(piece, hairline));
    // Noisy regions also leave holes at their corners and along the domain's walls.
    boolean everywhere =
        !few && !problem.scope().isPartial() && facings.stream().anyMatch(some -> !some.isEmpty());
    List<Probe> probes =
        budget.map(
            "stretching", cases.size(), piece -> stretch(piece, facings.get(piece), everywhere));
    Set<List<Integer>> seen = new HashSet<>();
    List<Facing> open = new ArrayList<>();
    for (Probe probe : probes) {
      for (Facing facing : probe.facings) {
        if (isClosed(facing, probes)) {
          see(facing, () -> bare(facing, probes));
        } else if (seen.add(
                List.of(facing.other(), facing.otherSide(), facing.piece(), facing.side()))
            && seen.add(
                List.of(facing.piece(), facing.side(), facing.other(), facing.otherSide()))) {
          open.add(facing);
        }
      }
    }
    if (hurried && problem.scope().isPartial() && effortOf(open) > MOST_EFFORT) {
      open.stream()
          .flatMap(facing -> bare(facing, probes).stream())
          .findFirst()
          .ifPresent(slab -> fillings.leave(slab.plainPoint()));
    } else {
      bridge(open, probes);
    }
    return probes.stream().map(Probe::piece).toList();
  }

  private long effortOf(List<Facing> open) {
    return open.stream()
        .map(facing -> cases.get(facing.piece()).shape())
        .filter(shape -> !shape.isEnumerated())
        .mapToLong(Polyhedron::effort)
        .sum();
  }

  private void bridge(List<Facing> open, List<Probe> probes) {
    List<List<Map.Entry<Piece, Reached>>> bridges =
        budget.map("filling cracks", open.size(), i -> bridge(open.get(i), probes));
    for (int i = 0; i < open.size(); i++) {
      List<Map.Entry<Piece, Reached>> bridge = bridges.get(i);
      bridge.forEach(part -> fillings.add(part.getKey(), part.getValue()));
      see(open.get(i), () -> bridge.stream().map(part -> part.getValue().shape()).findFirst());
    }
  }

  private Probe stretch(int index, List<Facing> facings, boolean everywhere) {
    Piece piece = cases.get(index);
    double[] needed = new double[neighbours.walls(index).size()];
    double[] moved = new double[needed.length];
    boolean wide = false;
    for (Facing facing : facings) {
      int side = facing.side();
      double offset = offsetOf(facing);
      needed[side] = Math.max(needed[side], offset);
      if (isStretchable(facing) && offset <= atlas.room(piece.number())[side]) {
        moved[side] = Math.max(moved[side], offset);
        wide |= facing.width() > hairline;
      }
    }
    if (Arrays.stream(moved).anyMatch(offset -> offset > 0)
        && !atlas.stretch(piece.number(), moved)) {
      Arrays.fill(moved, 0);
    } else if (wide) {
      piece = piece.over(domain.cut(atlas.walls(piece.number())).orElseThrow());
    }
    if (everywhere && piece.shape().isSolid()) {
      stretchEverywhere(index, moved);
    }
    return new Probe(facings, needed, moved, piece);
  }

  private double offsetOf(Facing facing) {
    Row wall = neighbours.walls(facing.piece()).get(facing.side());
    return facing.width() * MARGIN * metric.estimateNorm(wall.approximate());
  }

  /** Moves every wall by a hairline, or by as much of that as the piece's shape allows. */
  private void stretchEverywhere(int index, double[] moved) {
    List<Row> walls = neighbours.walls(index);
    double[] room = atlas.room(cases.get(index).number());
    double[] offsets = new double[walls.size()];
    for (int j = 0; j < offsets.length; j++) {
      double wanted =
          facets.isOuter(index, j) ? 0 : hairline * metric.estimateNorm(walls.get(j).approximate());
      offsets[j] = Math.max(moved[j], Math.min(wanted, room[j] / 2));
    }
    atlas.stretch(cases.get(index).number(), offsets);
  }

  private boolean isStretchable(Facing facing) {
    return hurried ? facing.width() * MARGIN < 1 : facing.width() <= hairline;
  }

  /**
   * Whether a side was stretched over it. Among many, what doubles cannot see is left to others.
   */
  private boolean isClosed(Facing facing, List<Probe> probes) {
    Probe other = probes.get(facing.other());
    double across = other.moved[facing.otherSide()];
    return (!few && facing.width() <= 4 * facing.noise() && facing.width() < 1)
        || (isStretchable(facing)
            && (probes.get(facing.piece()).moved[facing.side()] >= offsetOf(facing)
                || (across > 0 && across >= other.needed[facing.otherSide()])));
  }

  private void see(Facing facing, Supplier<Optional<Polyhedron>> place) {
    double[] unit = metric.estimateUnit(neighbours.walls(facing.piece()).get(facing.side()));
    double[] extent = new double[domain.dimension()];
    Arrays.setAll(
        extent, i -> facing.width() * Math.abs(unit[i]) * metric.width(i) * metric.width(i));
    fillings.see(() -> place.get().map(Polyhedron::plainPoint), extent);
  }

  /** The space between two walls, if no case holds its middle. */
  private Optional<Polyhedron> bare(Facing facing, List<Probe> probes) {
    budget.check();
    return slab(facing, probes)
        .filter(
            slab -> {
              Point middle = slab.plainPoint();
              return Arrays.stream(neighbours.near(middle.box()))
                  .noneMatch(other -> cases.get(other).shape().contains(middle));
            });
  }

  /** The space between two walls. */
  private Optional<Polyhedron> slab(Facing facing, List<Probe> probes) {
    Row a = neighbours.walls(facing.piece()).get(facing.side());
    Row b = neighbours.walls(facing.other()).get(facing.otherSide());
    Affine apart = distanceFrom(a).plus(distanceFrom(b)).plus(BigFraction.of(-1));
    List<Row> walls = new ArrayList<>(beyond(facing));
    walls.addAll(sides(facing.piece(), facing.side(), probes));
    walls.addAll(sides(facing.other(), facing.otherSide(), probes));
    return domain
        .unlisted()
        .solidCutBy(walls)
        .flatMap(
            slab -> slab.solidCut(List.of(new HalfSpace(Row.of(apart, domain.dimension()), true))));
  }

  /** The uncovered parts of that space. */
  private List<Polyhedron> parts(Facing facing, List<Probe> probes) {
    List<Polyhedron> parts =
        slab(facing, probes)
            .map(
                slab ->
                    Subtraction.around(
                        slab,
                        obstacles(slab, facing),
                        hurried ? FEW_SPLITS : Long.MAX_VALUE,
                        budget))
            .orElse(List.of());
    // Where other cases lie between the two facets, what is left beyond their ends is no crack.
    List<Row> between =
        parts.isEmpty()
            ? List.of()
            : Stream.concat(
                    prism(facing.piece(), facing.side(), List.of()),
                    prism(facing.other(), facing.otherSide(), List.of()))
                .toList();
    return parts.stream().filter(part -> part.solidCutBy(between).isPresent()).toList();
  }

  /**
   * The cases near a slab. One that reaches into it also hides the two sides from each other: all
   * that is in front of it, and the much narrower cracks around it.
   */
  private List<Polyhedron> obstacles(Polyhedron slab, Facing facing) {
    List<Polyhedron> obstacles = new ArrayList<>();
    BigFraction margin = BigFraction.from((float) (-NARROWER * facing.width()));
    for (int other : neighbours.near(slab.box())) {

      List<Row> walls = neighbours.walls(other);
      if (other == facing.piece()
          || other == facing.other()
          || walls.stream().anyMatch(slab::isBeyond)
          || slab.solidCutBy(walls).isEmpty()) {
        continue;
      }
      slab.cutBy(
              walls.stream()
                  .map(wall -> wall.plus(metric.norm(wall.toAffine()).multiply(margin)))
                  .toList())
          .ifPresent(obstacles::add);
      IntStream.range(0, walls.size())
          .filter(side -> facets.isParallel(other, side, facing))
          .forEach(
              side ->
                  slab.cutBy(prism(other, side, beyond(facing)).toList())
                      .ifPresent(obstacles::add));
    }
    return obstacles;
  }

  /** The walls around the points that lie straight in front of a facet's part within some more. */
  private Stream<Row> prism(int piece, int side, List<Row> within) {
    List<Row> walls = neighbours.walls(piece);
    Affine facet = walls.get(side).toAffine();
    BigFraction square = metric.dot(facet, facet);
    return Stream.concat(walls.stream(), within.stream())
        .map(Row::toAffine)
        .map(wall -> wall.minus(facet.times(metric.dot(wall, facet).divide(square))))
        .map(wall -> Row.of(wall, domain.dimension()));
  }

  /** The walls of the space between two that face each other. */
  private List<Row> beyond(Facing facing) {
    return List.of(
        neighbours.walls(facing.piece()).get(facing.side()).negate(),
        neighbours.walls(facing.other()).get(facing.otherSide()).negate());
  }

  private Affine distanceFrom(Row wall) {
    return wall.toAffine().times(metric.norm(wall.toAffine()).reciprocal());
  }

  /**
   * A piece's other walls, each moved over its own crack, so that cracks which cross leave no hole.
   */
  private List<Row> sides(int piece, int side, List<Probe> probes) {
    List<Row> walls = neighbours.walls(piece);
    return IntStream.range(0, walls.size())
        .filter(j -> j != side)
        .mapToObj(j -> walls.get(j).plus(BigFraction.from((float) -probes.get(piece).needed[j])))
        .toList();
  }

  /**
   * Each part of a crack that is near a side, with that side. Both take the bulk of it, and so must
   * agree there. The ends of a partial function's crack go to either; a total function's are left
   * to {@link Coverage}.
   */
  private List<Map.Entry<Piece, Reached>> bridge(Facing facing, List<Probe> probes) {
    List<Map.Entry<Piece, Reached>> bridge = new ArrayList<>();
    for (Polyhedron part : parts(facing, probes)) {
      Deque<Polyhedron> open = new ArrayDeque<>(List.of(part));
      for (int cells = 0; cells < MAX_CELLS && !open.isEmpty(); cells++) {
        Polyhedron cell = open.remove();
        List<Polyhedron> taken = new ArrayList<>();
        for (Piece side : List.of(cases.get(facing.piece()), cases.get(facing.other()))) {
          Optional<Reached> reached =
              cells == 0 || taken.isEmpty()
                  ? Nearest.of(side, cell.inner(), metric)
                      .flatMap(near -> Reached.of(near, cell, metric))
                  : Optional.empty();
          reached.ifPresent(near -> bridge.add(Map.entry(side, near)));
          reached.ifPresent(near -> taken.add(near.shape()));
        }
        if (problem.scope().isPartial() && !taken.isEmpty()) {
          open.addAll(Subtraction.of(cell, taken, false, budget));
        }
      }
    }
    return bridge;
  }
}
