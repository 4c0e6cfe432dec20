package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.Atlas;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Span;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Closes a listing's gaps. What the pieces leave uncovered goes to the nearest case, a cell at a
 * time, until nothing is left or a point turns up that is beyond the crack widths of all.
 */
final class Coverage {
  /**
   * A hole whose deepest point is all but too far takes ever smaller cells, and is refused here.
   */
  private static final int MAX_CELLS = 2000;

  /** Distances this alike are compared exactly, or a law could be carried over a kink. */
  private static final double TIE = 1 + 0x1p-20;

  private final ListedCases cases;
  private final Atlas atlas;
  private final Fillings fillings;
  private final Metric metric;
  private final Budget budget;
  private final Locator listed;
  private final Locator inCracks;
  private int cells;

  Coverage(ListedCases cases, Atlas atlas, Fillings fillings, Budget budget) {
    this.cases = cases;
    this.atlas = atlas;
    this.fillings = fillings;
    this.budget = budget;
    this.metric = new Metric(cases.problem().scope().widths());
    this.listed = locatorOf(cases.pieces());
    this.inCracks = locatorOf(fillings.pieces());
  }

  private Locator locatorOf(List<Piece> pieces) {
    List<Box> boxes =
        pieces.stream()
            .map(
                piece -> piece.inCrack() ? piece.shape().box() : metric.around(piece.shape().box()))
            .toList();
    return new Locator(i -> atlas.walls(pieces.get(i).number()), boxes);
  }

  /** An error for each branching's first real gap. */
  List<Diagnostic> close(List<Listing.Gap> gaps) {
    Map<Span, Diagnostic> errors = new LinkedHashMap<>();
    // A hole in the pieces is first put down to the gaps that are known exactly, and then inside
    // out.
    List<Integer> order =
        IntStream.range(0, gaps.size())
            .boxed()
            .sorted(Comparator.comparingInt(i -> gaps.get(i).rough() ? i + 1 : 0))
            .toList();
    for (int index : order) {
      Listing.Gap gap = gaps.get(index);
      if (!errors.containsKey(gap.branching().span()) && (errors.isEmpty() || !gap.rough())) {
        uncovered(index, gap)
            .ifPresent(
                point ->
                    errors.put(
                        gap.branching().span(),
                        new Messages(cases.problem()).gap(gap.branching(), point)));
      }
    }
    return List.copyOf(errors.values());
  }

  private Optional<Point> uncovered(int index, Listing.Gap gap) {
    List<Piece> added = fillings.pieces();
    while (true) {
      List<AdvisedCell> stuck =
          atlas.close(
              index,
              (part, used) -> {
                int found =
                    listed.find(
                        part,
                        i ->
                            !used.test(cases.pieces().get(i).number())
                                && gap.admits(cases.pieces().get(i)));
                if (found >= 0 || added.isEmpty()) {
                  return found < 0 ? found : cases.pieces().get(found).number();
                }
                found =
                    inCracks.find(
                        part, i -> !used.test(added.get(i).number()) && gap.admits(added.get(i)));
                return found < 0 ? found : added.get(found).number();
              });
      for (AdvisedCell part : stuck) {
        budget.check();
        Polyhedron hole = Locator.shapeOf(part).orElseThrow();
        if (!fill(hole, gap)) {
          Point plain = hole.plainPoint();
          return Optional.of(near(plain, gap).noneMatch(any -> true) ? plain : hole.inner());
        }
      }
      if (stuck.isEmpty()) {
        return Optional.empty();
      }
    }
  }

  /**
   * Gives the middle of a hole to the nearest case. A call may cross a callee's cracks, no more.
   */
  private boolean fill(Polyhedron hole, Listing.Gap gap) {
    Point inner = hole.inner();
    if (++cells > MAX_CELLS + cases.pieces().size()
        || (gap.branching().kind() == Branching.Kind.CALLEE_DOMAIN
            && near(inner, gap).map(nearest -> nearest.piece().choices()).distinct().count() < 2)) {
      return false;
    }
    for (Iterator<Nearest> near = near(inner, gap).iterator(); near.hasNext(); ) {
      Nearest nearest = near.next();
      Optional<Reached> reached = Reached.of(nearest, hole, metric);
      if (reached.isPresent()) {
        fillings.add(nearest.piece(), reached.get());
        inCracks.add(reached.get().shape().box());
        fillings.see(() -> Optional.of(reached.get().shape().plainPoint()), reached.get().extent());
        return true;
      }
    }
    return false;
  }

  /** The cases within the crack widths of a point, those first that seem nearest. */
  private Stream<Nearest> near(Point point, Listing.Gap gap) {
    List<Piece> likely =
        Arrays.stream(listed.near(point.box()))
            .mapToObj(cases.pieces()::get)
            .filter(
                piece ->
                    cases.problem().hasWidths()
                        && gap.admits(piece)
                        && piece.shape().isSolid()
                        && metric.mayReach(point, piece.shape()))
            .sorted(
                Comparator.comparingDouble(piece -> metric.estimateBeyond(point, piece.shape())))
            .toList();
    double least = likely.isEmpty() ? 0 : metric.estimateBeyond(point, likely.get(0).shape());
    int tied =
        (int)
            likely.stream()
                .takeWhile(piece -> metric.estimateBeyond(point, piece.shape()) <= least * TIE)
                .count();
    Function<List<Piece>, Stream<Nearest>> measured =
        some -> some.stream().flatMap(piece -> Nearest.of(piece, point, metric).stream());
    return Stream.concat(
            measured.apply(likely.subList(0, tied)).sorted(Comparator.comparing(Nearest::square)),
            measured.apply(likely.subList(tied, likely.size())))
        .filter(Nearest::isNear);
  }
}
