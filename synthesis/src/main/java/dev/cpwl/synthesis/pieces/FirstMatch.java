package dev.cpwl.synthesis.pieces;

import dev.cpwl.synthesis.geometry.Box;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Halfspace;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.work.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Shares a cell out among convex cases, of which the first that holds wins. */
final class FirstMatch {
  private final Polyhedron cell;
  private final Budget budget;
  private final List<Optional<Polyhedron>> wholes;

  /** The indices of the cases that meet the cell, and their parts of it. */
  private final int[] present;

  private final List<Polyhedron> shapes;
  private final BoxIndex index;

  FirstMatch(Polyhedron cell, int count, IntFunction<List<Halfspace>> cases, Budget budget) {
    this.cell = cell;
    this.budget = budget;
    this.wholes = budget.map("finding vertices", count, i -> cell.cut(cases.apply(i)));
    this.present = IntStream.range(0, count).filter(i -> wholes.get(i).isPresent()).toArray();
    this.shapes = wholes.stream().flatMap(Optional::stream).toList();
    this.index = new BoxIndex(shapes.stream().map(Polyhedron::box).toList());
  }

  /**
   * For each case, the convex parts where it is the first to hold.
   *
   * @param hopeful whether to leave a case whole if its centre is in no earlier one. That is how a
   *     solver's regions look, which overlap by noise. It is sound, since a network must then match
   *     both laws on the overlap, but it may show a jump that is not there.
   */
  List<List<Polyhedron>> parts(boolean hopeful) {
    return budget.map(
        "matching cases",
        wholes.size(),
        i -> wholes.get(i).map(whole -> partsOf(i, whole, hopeful)).orElse(List.of()));
  }

  private List<Polyhedron> partsOf(int number, Polyhedron whole, boolean hopeful) {
    if (hopeful && whole.isSolid() && !whole.halfspaces().equals(cell.halfspaces())) {
      Point centre = whole.inner();
      if (earlier(number, Box.at(centre.approximate())).stream()
          .noneMatch(other -> other.contains(centre))) {
        return List.of(whole);
      }
    }
    return Subtraction.of(whole, earlier(number, whole.box()), true, budget);
  }

  private List<Polyhedron> earlier(int number, Box box) {
    return Arrays.stream(index.meeting(box))
        .filter(i -> present[i] < number)
        .mapToObj(shapes::get)
        .toList();
  }

  /** The parts of the cell where no case holds, with or without the flat ones. */
  List<Polyhedron> rest(boolean flats) {
    return Subtraction.of(cell, shapes, flats, budget);
  }
}
