package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds jumps by a walk over the {@link FacetGraph}. Doubles propose the places, and each jump is
 * confirmed exactly, with a witness point.
 *
 * <p>Across a crack this search decides, since a network could pass there by a steep ramp. {@link
 * PiecePair} says when two pieces face each other. A facet that lies all along one neighbour faces
 * no other, so only the pieces with a <em>loose</em> facet are compared in pairs.
 *
 * <p>Where pieces touch, it is only a short cut. The search for a network fails at every such jump,
 * but pays two linear programs for each, which is minutes if most of a solver's regions disagree.
 */
final class JumpFinder {
  /** Up to this many pieces, the search for a network soon finds all jumps where they touch. */
  static final int FEW_PIECES = 64;

  /** Where no crack is possible, this many pieces must show a jump before all are looked at. */
  private static final int SAMPLE = 16;

  /** This many places are examined at once, those first where the jump seems largest. */
  private static final int BATCH = 256;

  /** A facet lies along a piece if it strays by less than a width, and this share of its size. */
  private static final double ALONG = 0x1p-6;

  /** A place where doubles cannot rule out a jump of about some size, and the exact test of it. */
  record Suspect(double size, boolean inCrack, Supplier<Optional<Jump>> confirm) {}

  /**
   * A facet that lies along no one piece.
   *
   * @param unit its row in doubles, scaled to give distances in crack widths
   * @param open whether it seems to border on uncovered space, and not just on several pieces
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record LooseFacet(Row row, double[] unit, boolean open) {}

  /** The suspects across a piece's facets, and its loose facets. */
  private record Visit(List<Suspect> suspects, List<LooseFacet> loose) {}

  private final ListedCases cases;
  private final List<Piece> pieces;
  private final Metric metric;
  private final boolean touching;
  private final boolean cracks;
  private final boolean gaps;
  private final Budget budget;

  /** Takes whether the listing left gaps, which a total function needs to have cracks. */
  JumpFinder(ListedCases cases, boolean gaps, Budget budget) {
    Problem problem = cases.problem();
    this.cases = cases;
    this.pieces = cases.pieces();
    this.metric = new Metric(problem.scope().widths());
    this.touching = pieces.size() > FEW_PIECES && problem.dimension() > 1;
    this.cracks = problem.hasWidths() && (gaps || problem.scope().isPartial());
    this.gaps = gaps;
    this.budget = budget;
  }

  /** Some of the largest jumps. If there are none, no two pieces jump across a crack. */
  List<Jump> find() {
    if (cases.problem().graph().outputs().isEmpty() || !(cracks || (touching && sampleHasJump()))) {
      return List.of();
    }
    List<Visit> visits = budget.map("looking for jumps", pieces.size(), this::visit);
    List<Suspect> suspects = new ArrayList<>();
    visits.forEach(visit -> suspects.addAll(visit.suspects));
    if (cracks) {
      suspects.addAll(betweenLooseFacets(visits));
    }
    suspects.sort(Comparator.comparingDouble(Suspect::size).reversed());
    List<Suspect> examined =
        IntStream.range(0, suspects.size())
            .filter(i -> i < BATCH || suspects.get(i).inCrack)
            .mapToObj(suspects::get)
            .toList();
    List<Jump> jumps = List.of();
    for (int from = 0; from < examined.size() && jumps.isEmpty(); from += BATCH) {
      jumps = confirm(examined.subList(from, Math.min(from + BATCH, examined.size())));
    }
    return jumps;
  }

  private boolean sampleHasJump() {
    return IntStream.range(0, SAMPLE)
        .mapToObj(i -> visit((int) ((long) i * pieces.size() / SAMPLE)).suspects.stream())
        .flatMap(suspects -> suspects.max(Comparator.comparingDouble(Suspect::size)).stream())
        .anyMatch(suspect -> suspect.confirm.get().isPresent());
  }

  private List<Jump> confirm(List<Suspect> some) {
    return budget.map("measuring jumps", some.size(), i -> some.get(i).confirm.get()).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private Visit visit(int piece) {
    Polyhedron shape = pieces.get(piece).shape();
    List<Row> rows = shape.walls();
    Visit visit = new Visit(new ArrayList<>(), new ArrayList<>());
    if (!shape.isSolid()) {
      rows.forEach(row -> visit.loose.add(new LooseFacet(row, metric.estimateUnit(row), true)));
      return visit;
    }
    List<Optional<FloatFacet>> facets = FloatFacet.allOf(shape);
    for (int i = 0; i < rows.size(); i++) {
      if (facets.get(i).isPresent() && !cases.graph().isOuter(rows.get(i))) {
        visit(piece, i, facets.get(i).get(), visit);
      }
    }
    return visit;
  }

  private void visit(int piece, int index, FloatFacet facet, Visit visit) {
    Row row = cases.graph().walls(piece).get(index);
    double width = cracks ? metric.estimateNorm(Rows.estimateUnit(row)) : 0;
    Optional<FacetGraph.Across> across = cases.graph().across(piece, row, facet.middle(), width);
    boolean sealed = cracks && across.isPresent() && liesAlong(facet, across.get());
    if (cracks && !sealed) {
      boolean open =
          across.isEmpty()
              || Stream.concat(Stream.of(facet.middle()), facet.rim())
                  .anyMatch(point -> cases.graph().across(piece, row, point, 0).isEmpty());
      visit.loose.add(new LooseFacet(row, metric.estimateUnit(row), open));
    }
    if (across.isPresent()) {
      PiecePair pair = pair(piece, across.get().piece());
      if (touching) {
        pair.atContact(index, facet, sealed).ifPresent(visit.suspects::add);
      }
      if (sealed) {
        pair.alongFacet(index, facet, across.get().facet()).ifPresent(visit.suspects::add);
      }
    }
  }

  /** Whether a facet is near to a piece, and to the facet through which that is entered. */
  private boolean liesAlong(FloatFacet facet, FacetGraph.Across across) {
    Polyhedron shape = pieces.get(across.piece()).shape();
    double[] centre = shape.estimateCentre();
    List<Row> rows = shape.walls();
    for (int j = 0; j < rows.size(); j++) {
      double[] form = rows.get(j).approximate();
      double slack =
          Math.min(metric.estimateNorm(form), -ALONG * FloatFacet.valueAt(form, centre))
              + FloatFacet.roundingAt(form, facet.middle());
      if (!(facet.maximum(form) <= slack)
          || (j == across.facet() && !(facet.maximum(FloatFacet.sum(form, -2, form)) <= slack))) {
        return false;
      }
    }
    return across.facet() >= 0;
  }

  private List<Suspect> betweenLooseFacets(List<Visit> visits) {
    int[] loose =
        IntStream.range(0, pieces.size()).filter(i -> !visits.get(i).loose.isEmpty()).toArray();
    List<Box> boxes =
        Arrays.stream(loose).mapToObj(i -> metric.around(pieces.get(i).shape().box())).toList();
    BoxIndex index = new BoxIndex(boxes);
    IntFunction<List<Suspect>> from =
        i -> {
          List<LooseFacet> own = visits.get(loose[i]).loose;
          return Arrays.stream(index.meeting(boxes.get(i)))
              .filter(j -> j > i)
              .mapToObj(j -> pair(loose[i], loose[j]).acrossGap(own, visits.get(loose[j]).loose))
              .flatMap(List::stream)
              .toList();
        };
    return budget.map("looking for jumps", loose.length, from).stream()
        .flatMap(List::stream)
        .toList();
  }

  private PiecePair pair(int first, int second) {
    return new PiecePair(cases, metric, gaps, first, second, budget);
  }
}
