package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.FlatParts;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Takes a union of polyhedra away from one, leaving disjoint convex parts.
 *
 * <p>Each step removes one cover and splits what is left along that cover's half-spaces; each part
 * goes on with only the covers that may still meet it. Taking the cover under a part's centre keeps
 * the splits balanced, so q covers that tile the set cost about q log q cuts.
 */
public final class Subtraction {
  /**
   * A polyhedron to subtract.
   *
   * @param hides the checker's step for a part that lies in it
   * @param spares whether a part may keep what it shares with this
   */
  public record Subtrahend(Polyhedron shape, ListingStep hides, Predicate<Polyhedron> spares) {}

  private record Task(Polyhedron part, List<Subtrahend> covers) {}

  /** What a split by a half-space leaves outside a cover. */
  private record Rest(HalfSpace facet, Polyhedron part) {}

  private final boolean fullDimensional;
  private final List<Subtrahend> covers;
  private final FlatParts flats;
  private final Budget budget;
  private final Deque<Task> tasks = new ArrayDeque<>();
  private final StepPlan<Polyhedron> plan = new StepPlan<>();

  private Subtraction(Polyhedron set, List<Subtrahend> covers, FlatParts flats, Budget budget) {
    this.fullDimensional = set.isFullDimensional();
    this.covers = covers;
    this.flats = flats;
    this.budget = budget;
    tasks.push(new Task(set, covers));
  }

  /**
   * The parts of a set outside all covers.
   *
   * @param flats even if those are wanted, a full-dimensional part may keep some of its boundary
   *     that a cover holds.
   */
  public static List<Polyhedron> of(
      Polyhedron set, List<Polyhedron> covers, FlatParts flats, Budget budget) {
    return plan(set, plain(covers), flats, budget).parts().stream()
        .filter(part -> flats == FlatParts.WANTED || part.isFullDimensional() || part.equals(set))
        .toList();
  }

  /** The splits that lead to those parts. A flat part that is ignored is not split further. */
  public static StepPlan<Polyhedron> plan(
      Polyhedron set, List<Subtrahend> covers, FlatParts flats, Budget budget) {
    Subtraction work = new Subtraction(set, covers, flats, budget);
    while (!work.tasks.isEmpty()) {
      work.step();
    }
    return work.plan;
  }

  private static List<Subtrahend> plain(List<Polyhedron> covers) {
    return covers.stream()
        .map(shape -> new Subtrahend(shape, new ListingStep.Empty(), part -> false))
        .toList();
  }

  private void step() {
    budget.check();
    Task task = tasks.pop();
    Polyhedron part = task.part;
    if (flats == FlatParts.WANTED || part.isFullDimensional() == fullDimensional) {
      double[] centre = part.estimateCentre();
      List<Subtrahend> near =
          new ArrayList<>(
              task.covers.stream().filter(cover -> mayMeet(part, centre, cover)).toList());
      while (!near.isEmpty()) {
        Subtrahend cover = near.remove(nextCover(near, centre));
        Optional<List<Rest>> outside = split(part, centre, cover.shape);
        if (outside.isPresent()) {
          for (Rest rest : outside.get()) {
            plan.step(new ListingStep.Split(rest.facet));
            // Covers that only touch a full-dimensional part were dropped, and may hold a flat one.
            tasks.push(
                new Task(
                    rest.part,
                    part.isFullDimensional() && !rest.part.isFullDimensional() ? covers : near));
          }
          plan.step(cover.hides);
          return;
        }
      }
    }
    plan.part(part);
  }

  private static boolean mayMeet(Polyhedron part, double[] centre, Subtrahend cover) {
    if (!part.box().meets(cover.shape.box())
        || (part.isFullDimensional() && !cover.shape.isFullDimensional())
        || cover.spares.test(part)) {
      return false;
    }
    return !part.isFullDimensional()
        || cover.shape.halfSpaces().stream()
            .noneMatch(
                side -> side.row().estimateAt(centre) > 0 && part.isClearlyBeyond(side.row()));
  }

  private static int nextCover(List<Subtrahend> covers, double[] centre) {
    for (int i = covers.size() - 1; i >= 0; i--) {
      if (covers.get(i).shape.halfSpaces().stream()
          .allMatch(side -> side.row().estimateAt(centre) <= 0)) {
        return i;
      }
    }
    return covers.size() / 2;
  }

  /**
   * The parts outside a cover, unless it would take nothing but boundary. The half-space that the
   * centre is furthest beyond goes first, which keeps the bulk in one part.
   */
  private static Optional<List<Rest>> split(Polyhedron part, double[] centre, Polyhedron cover) {
    Set<HalfSpace> own = new HashSet<>(part.halfSpaces());
    List<HalfSpace> sides =
        cover.halfSpaces().stream()
            .filter(side -> !own.contains(side) && !part.isClearlyInside(side.row()))
            .sorted(
                Comparator.comparingDouble(
                    side -> -side.row().estimateAt(centre) / Rows.estimateNorm(side.row())))
            .toList();
    if (part.isFullDimensional()
        && !part.isEnumerated()
        && part.fullDimensionalCut(sides).isEmpty()) {
      return Optional.empty();
    }
    List<Polyhedron> insides = new ArrayList<>(List.of(part));
    for (HalfSpace side : sides) {
      Polyhedron last = insides.get(insides.size() - 1);
      Optional<Polyhedron> inside =
          part.isFullDimensional() ? last.fullDimensionalCut(List.of(side)) : last.cut(side);
      if (inside.isEmpty()) {
        return Optional.empty();
      }
      insides.add(inside.get());
    }
    return Optional.of(
        IntStream.range(0, sides.size())
            .mapToObj(
                i ->
                    insides
                        .get(i)
                        .cut(sides.get(i).complement())
                        .map(rest -> new Rest(sides.get(i), rest)))
            .flatMap(Optional::stream)
            .toList());
  }
}
