package dev.cpwl.check.polyhedra;

import dev.cpwl.model.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Shows that closed polyhedra cover a cell, by a tree of splits that is checked as it is made. An
 * untrusted guide names a polyhedron for each open part. The part is split by the walls of that one
 * which it may cross, and what lies beyond each stays open.
 */
public final class Covering {
  /** The parts are shared out among threads once there are this many. */
  private static final int SHARES = 64;

  /** Picks a polyhedron, by its number, for a part of the cell. */
  public interface Guide {
    /** One that is not yet used on the way to the part, or a negative number to give up there. */
    int choose(AdvisedCell part, IntPredicate used);
  }

  private record Part(AdvisedCell cell, int used, @Nullable Part parent) {
    boolean hasUsed(int cover) {
      for (Part part = this; part != null; part = part.parent) {
        if (part.used == cover) {
          return true;
        }
      }
      return false;
    }
  }

  /** Some parts that one thread works through, up to the first on which the guide gives up. */
  private record Share(Deque<Part> open, List<Part> stuck) {}

  private final boolean flatsAreFree;
  private List<Part> open;

  /** Starts on a cell. If its flat parts are covered for some other reason, they can be free. */
  public Covering(AdvisedCell cell, boolean flatsAreFree) {
    this.flatsAreFree = flatsAreFree;
    this.open = List.of(new Part(cell.cut(List.of()), -1, null));
  }

  /** Whether the polyhedra that were used so far hold all of the cell. */
  public boolean isDone() {
    return open.isEmpty();
  }

  /** Goes on until it is done or stuck, and gives some parts on which the guide gave up. */
  public List<AdvisedCell> advance(
      IntFunction<List<HalfSpace>> covers, Guide guide, Budget budget) {
    Share first = new Share(new ArrayDeque<>(open), new ArrayList<>());
    while (!first.open.isEmpty() && first.open.size() < SHARES && first.stuck.isEmpty()) {
      budget.check();
      reduce(first.open.removeLast(), first, covers, guide);
    }
    List<Part> roots = List.copyOf(first.open);
    List<Share> shares =
        !first.stuck.isEmpty()
            ? List.of(first)
            : budget.map(
                "looking for gaps",
                roots.size(),
                i -> {
                  Share share =
                      new Share(new ArrayDeque<>(List.of(roots.get(i))), new ArrayList<>());
                  while (!share.open.isEmpty() && share.stuck.isEmpty()) {
                    budget.check();
                    reduce(share.open.pop(), share, covers, guide);
                  }
                  return share;
                });
    List<Part> stuck = shares.stream().flatMap(share -> share.stuck.stream()).toList();
    open = new ArrayList<>();
    shares.forEach(share -> open.addAll(share.open));
    open.addAll(stuck);
    return stuck.stream().map(Part::cell).toList();
  }

  private void reduce(Part part, Share share, IntFunction<List<HalfSpace>> covers, Guide guide) {
    int cover = guide.choose(part.cell, part::hasUsed);
    if (cover < 0) {
      if (!(flatsAreFree ? part.cell.isFlat() : part.cell.isEmpty())) {
        share.stuck.add(part);
      }
      return;
    }
    AdvisedCell inside = part.cell;
    Part path = new Part(inside.cut(List.of()), cover, part.parent);
    for (HalfSpace wall : covers.apply(cover)) {
      if (!inside.implies(wall)) {
        // Splitting short of a wall that was pushed out leaves no sliver beside its near copies.
        HalfSpace split = new HalfSpace(wall.row(), Math.min(0, wall.offset()), wall.strict());
        share.open.push(new Part(inside.cut(split.complement()), -1, path));
        inside = inside.cut(split);
      }
    }
  }
}
