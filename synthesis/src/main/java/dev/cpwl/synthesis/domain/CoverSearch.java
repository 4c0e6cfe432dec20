package dev.cpwl.synthesis.domain;

import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.BoxIndex;
import dev.cpwl.check.polyhedra.BoxProof;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a {@link Cover} by repeated set difference. It takes a polyhedron that holds the Chebyshev
 * centre of an open part, which keeps the tree balanced, and splits the part by each facet that it
 * crosses. What lies beyond each stays open. No polyhedron is taken twice on one path, so the
 * search ends unless new ones keep coming.
 *
 * @param <T> what names a polyhedron
 */
public final class CoverSearch<T> {
  /** The open parts are shared out among threads once there are this many. */
  private static final int SHARES = 64;

  /**
   * The polyhedron that was chosen to cover some of a part.
   *
   * @param splits for each half-space of the cell, the one to split by: the same or a tighter one
   */
  record CoveringCell<T>(T name, Cell cell, List<HalfSpace> splits) {}

  /** Chooses the polyhedra for one thread. */
  interface Chooser<T> {
    /** One that seems to hold a point. */
    Optional<CoveringCell<T>> guess(double[] centre, Predicate<T> used);

    /** One that holds a part's exact inner point. It is asked for only when guessing has failed. */
    Optional<CoveringCell<T>> choose(Polyhedron part, Predicate<T> used);

    /** A chooser for another thread, which starts with what this one has learnt. */
    Chooser<T> fork();
  }

  /** A cover, and the names of the polyhedra that it numbers. */
  record NamedCover<T>(List<T> names, Cover cover) {}

  /** A part of the cell, and how it was covered once that is known. */
  private final class Part {
    final @Nullable Part parent;
    final List<HalfSpace> splits = new ArrayList<>();
    final List<Part> beyond = new ArrayList<>();
    final List<Farkas> certificates = new ArrayList<>();
    @Nullable T name;

    Part(@Nullable Part parent) {
      this.parent = parent;
    }

    boolean hasUsed(T other) {
      for (Part part = parent; part != null; part = part.parent) {
        if (other.equals(part.name)) {
          return true;
        }
      }
      return false;
    }
  }

  private final AtomicLong stepsLeft;
  private final Budget budget;

  private CoverSearch(long steps, Budget budget) {
    this.stepsLeft = new AtomicLong(steps);
    this.budget = budget;
  }

  /** A cover of a cell by some closed polyhedra; empty if they do not cover it. */
  public static Optional<Cover> of(Cell cell, List<Cell> polyhedra, Budget budget) {
    BoxIndex index = new BoxIndex(polyhedra.stream().map(Cell::box).toList());
    return find(cell, new Listed(polyhedra, index), Long.MAX_VALUE, budget)
        .map(found -> renumbered(found.cover, found.names));
  }

  private static Cover renumbered(Cover cover, List<Integer> numbers) {
    return new Cover(
        cover.box(),
        cover.nodes().stream()
            .map(
                node ->
                    node instanceof Cover.Within leaf
                        ? new Cover.Within(numbers.get(leaf.polyhedron()), leaf.certificates())
                        : node)
            .toList());
  }

  /** A cover with at most some number of leaves, unless the chooser gives up on a part. */
  static <T> Optional<NamedCover<T>> find(
      Cell cell, Chooser<T> chooser, long leaves, Budget budget) {
    return new CoverSearch<T>(leaves, budget).search(cell, chooser);
  }

  private Optional<NamedCover<T>> search(Cell cell, Chooser<T> chooser) {
    Optional<BoxProof> box =
        cell.box().isBounded() ? Optional.empty() : new FarkasProver(cell).boxProof();
    Part root = new Part(null);
    Deque<Map.Entry<Part, Cell>> open = new ArrayDeque<>();
    open.push(Map.entry(root, box.map(cell::boxed).orElse(cell)));
    // The first levels go breadth first, so that a large hole is found early.
    while (!open.isEmpty() && open.size() < SHARES) {
      if (!reduce(open.removeLast(), open, chooser)) {
        return Optional.empty();
      }
    }
    List<Map.Entry<Part, Cell>> shares = List.copyOf(open);
    List<Chooser<T>> choosers = shares.stream().map(share -> chooser.fork()).toList();
    return budget.all(
            "looking for gaps", shares.size(), i -> finish(shares.get(i), choosers.get(i)))
        ? Optional.of(written(root, box))
        : Optional.empty();
  }

  private boolean finish(Map.Entry<Part, Cell> share, Chooser<T> chooser) {
    Deque<Map.Entry<Part, Cell>> open = new ArrayDeque<>(List.of(share));
    while (!open.isEmpty()) {
      if (!reduce(open.pop(), open, chooser)) {
        return false;
      }
    }
    return true;
  }

  private boolean reduce(
      Map.Entry<Part, Cell> next, Deque<Map.Entry<Part, Cell>> open, Chooser<T> chooser) {
    budget.check();
    if (stepsLeft.decrementAndGet() < 0) {
      return false;
    }
    Part part = next.getKey();
    FarkasProver inside = new FarkasProver(next.getValue());
    Optional<CoveringCell<T>> choice = chooser.guess(inside.estimateCentre(), part::hasUsed);
    if (choice.isEmpty()) {
      Optional<Farkas> contradiction = inside.contradiction();
      Optional<Polyhedron> shape =
          contradiction.isPresent() ? Optional.empty() : Polyhedron.of(inside.cell());
      if (shape.isEmpty()) {
        part.certificates.add(contradiction.or(inside::exactContradiction).orElse(Farkas.NONE));
        return true;
      }
      choice = chooser.choose(shape.get(), part::hasUsed);
    }
    if (choice.isEmpty()) {
      return false;
    }
    part.name = choice.get().name;
    List<HalfSpace> goals = choice.get().cell.halfSpaces();
    for (int j = 0; j < goals.size(); j++) {
      Optional<Farkas> certificate = inside.implication(goals.get(j));
      part.certificates.add(certificate.orElse(Farkas.NONE));
      if (certificate.isEmpty()) {
        HalfSpace split = choice.get().splits.get(j);
        Part beyond = new Part(part);
        part.splits.add(split);
        part.beyond.add(beyond);
        open.push(Map.entry(beyond, inside.cell().cut(split.complement())));
        inside = new FarkasProver(inside.cell().cut(split));
      }
    }
    return true;
  }

  /** Lists the tree's nodes in pre-order, without recursion, since it may be very deep. */
  private NamedCover<T> written(Part root, Optional<BoxProof> box) {
    Map<T, Integer> numbers = new LinkedHashMap<>();
    List<Cover.Node> nodes = new ArrayList<>();
    Deque<Map.Entry<Part, Integer>> path = new ArrayDeque<>(List.of(Map.entry(root, 0)));
    while (!path.isEmpty()) {
      Part part = path.peek().getKey();
      int done = path.pop().getValue();
      if (done < part.splits.size()) {
        nodes.add(new Cover.Split(part.splits.get(done)));
        path.push(Map.entry(part, done + 1));
        path.push(Map.entry(part.beyond.get(done), 0));
      } else if (part.name == null) {
        nodes.add(new Cover.Empty(part.certificates.get(0)));
      } else {
        numbers.putIfAbsent(part.name, numbers.size());
        nodes.add(new Cover.Within(numbers.getOrDefault(part.name, 0), part.certificates));
      }
    }
    return new NamedCover<>(List.copyOf(numbers.keySet()), new Cover(box, nodes));
  }

  /** Whether doubles put a point in a cell. */
  static boolean seemsToHold(Cell cell, double[] point) {
    for (HalfSpace side : cell.halfSpaces()) {
      if (!(side.row().estimateAt(point) <= side.offset())) {
        return false;
      }
    }
    return true;
  }

  /** Chooses from a fixed list. */
  private record Listed(List<Cell> polyhedra, BoxIndex index) implements Chooser<Integer> {
    @Override
    public Optional<CoveringCell<Integer>> guess(double[] centre, Predicate<Integer> used) {
      return first(Box.at(centre), cell -> seemsToHold(cell, centre), used);
    }

    @Override
    public Optional<CoveringCell<Integer>> choose(Polyhedron part, Predicate<Integer> used) {
      Point inner = part.inner();
      return first(inner.box(), cell -> inner.isIn(cell.halfSpaces()), used);
    }

    private Optional<CoveringCell<Integer>> first(
        Box at, Predicate<Cell> fits, Predicate<Integer> used) {
      return Arrays.stream(index.meeting(at))
          .filter(i -> fits.test(polyhedra.get(i)) && !used.test(i))
          .mapToObj(i -> new CoveringCell<>(i, polyhedra.get(i), polyhedra.get(i).halfSpaces()))
          .findFirst();
    }

    @Override
    public Chooser<Integer> fork() {
      return this;
    }
  }
}
