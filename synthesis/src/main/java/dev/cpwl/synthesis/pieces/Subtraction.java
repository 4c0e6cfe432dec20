package dev.cpwl.synthesis.pieces;

import dev.cpwl.synthesis.geometry.Halfspace;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.work.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Takes a union of polyhedra away from one, leaving disjoint convex parts.
 *
 * <p>Each step removes one cover and splits what is left along that cover's walls; each part goes
 * on with only the covers that may still meet it. Taking the cover under a part's centre keeps the
 * splits balanced, so q covers that tile the set cost about q log q cuts.
 */
public final class Subtraction {
  private record Task(Polyhedron part, List<Polyhedron> covers) {}

  private Subtraction() {}

  /**
   * The parts of a set outside all covers.
   *
   * @param flats whether to give flat parts too. Even so, a solid part may keep some of its
   *     boundary that a cover holds.
   */
  public static List<Polyhedron> of(
      Polyhedron set, List<Polyhedron> covers, boolean flats, Budget budget) {
    return around(set, covers, flats, Long.MAX_VALUE, budget);
  }

  /**
   * Parts of a set that hold all of it that is outside the covers, after at most so many splits.
   */
  static List<Polyhedron> around(
      Polyhedron set, List<Polyhedron> covers, boolean flats, long splits, Budget budget) {
    List<Polyhedron> left = new ArrayList<>();
    Deque<Task> tasks = new ArrayDeque<>(List.of(new Task(set, covers)));
    for (long done = 0; !tasks.isEmpty() && done < splits; done++) {
      budget.check();
      Task task = tasks.pop();
      Polyhedron part = task.part;
      double[] centre = part.estimateCentre();
      List<Polyhedron> near =
          new ArrayList<>(
              task.covers.stream().filter(cover -> mayMeet(part, centre, cover)).toList());
      Optional<List<Polyhedron>> outside = Optional.empty();
      while (outside.isEmpty() && !near.isEmpty()) {
        outside = split(part, near.remove(nextCover(near, centre)));
      }
      if (outside.isEmpty()) {
        left.add(part);
        continue;
      }
      for (Polyhedron rest : outside.get()) {
        if (rest.isSolid() || flats) {
          // Covers that only touch a solid part were dropped, and may hold a flat one.
          tasks.push(new Task(rest, part.isSolid() && !rest.isSolid() ? covers : near));
        }
      }
    }
    tasks.forEach(task -> left.add(task.part));
    return left;
  }

  private static boolean mayMeet(Polyhedron part, double[] centre, Polyhedron cover) {
    if (!part.box().meets(cover.box()) || (part.isSolid() && !cover.isSolid())) {
      return false;
    }
    if (part.isSolid()) {
      for (Halfspace side : cover.halfspaces()) {
        if (side.row().estimateAt(centre) > 0 && part.isBeyond(side.row())) {
          return false;
        }
      }
    }
    return true;
  }

  private static int nextCover(List<Polyhedron> covers, double[] centre) {
    for (int i = covers.size() - 1; i >= 0; i--) {
      if (covers.get(i).halfspaces().stream()
          .allMatch(side -> side.row().estimateAt(centre) <= 0)) {
        return i;
      }
    }
    return covers.size() / 2;
  }

  /** The parts outside a cover, unless it would take nothing but boundary. */
  private static Optional<List<Polyhedron>> split(Polyhedron part, Polyhedron cover) {
    List<Halfspace> sides =
        cover.halfspaces().stream().filter(side -> !part.halfspaces().contains(side)).toList();
    List<Polyhedron> insides = new ArrayList<>(List.of(part));
    for (Halfspace side : sides) {
      Optional<Polyhedron> inside =
          insides.get(insides.size() - 1).cut(side).filter(cut -> cut.isSolid() == part.isSolid());
      if (inside.isEmpty()) {
        return Optional.empty();
      }
      insides.add(inside.get());
    }
    return Optional.of(
        IntStream.range(0, sides.size())
            .mapToObj(i -> insides.get(i).cut(sides.get(i).complement()))
            .flatMap(Optional::stream)
            .toList());
  }
}
