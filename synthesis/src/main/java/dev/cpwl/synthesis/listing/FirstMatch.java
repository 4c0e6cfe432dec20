package dev.cpwl.synthesis.listing;

import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.BoxIndex;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.FlatParts;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.StepPlan;
import dev.cpwl.synthesis.pieces.Subtraction;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Shares a cell out among convex cases, of which the first that holds wins. */
final class FirstMatch {
  private final Polyhedron cell;
  private final IntFunction<ListingStep> hidden;
  private final Budget budget;
  private final List<Optional<Polyhedron>> wholes;

  /**
   * The indices of the cases that meet the cell and do not lie in the next, and their parts of it.
   * Leaving those out keeps a ladder such as {@code x <= 1, x <= 2, ...} from costing the square of
   * its length.
   */
  private final int[] outermost;

  private final BoxIndex index;

  /** Takes each case's half-spaces, and the step that ends a part which lies in it. */
  FirstMatch(
      Polyhedron cell,
      int count,
      IntFunction<List<HalfSpace>> cases,
      IntFunction<ListingStep> hidden,
      Budget budget) {
    this.hidden = hidden;
    this.cell = cell;
    this.budget = budget;
    this.wholes = budget.map("finding vertices", count, i -> cell.cut(cases.apply(i)));
    this.outermost =
        IntStream.range(0, count)
            .filter(i -> wholes.get(i).isPresent() && !liesInNext(i, cases))
            .toArray();
    this.index = new BoxIndex(Arrays.stream(outermost).mapToObj(i -> shape(i).box()).toList());
  }

  private boolean liesInNext(int number, IntFunction<List<HalfSpace>> cases) {
    return number + 1 < wholes.size()
        && wholes.get(number + 1).isPresent()
        && liesIn(shape(number), cases.apply(number + 1));
  }

  private static boolean liesIn(Polyhedron shape, List<HalfSpace> sides) {
    double[] centre = shape.estimateCentre();
    return sides.stream().allMatch(side -> side.row().estimateAt(centre) <= 0)
        && sides.stream().allMatch(side -> shape.cut(side.complement()).isEmpty());
  }

  /**
   * For each case, the convex parts where it is the first to hold.
   *
   * @param keepWhole whether to leave a case whole if its centre is in no earlier one
   * @param overlaps if present, a case also keeps what it shares with one that agrees with it
   */
  List<StepPlan<Polyhedron>> parts(boolean keepWhole, Optional<Overlaps> overlaps) {
    List<Boolean> whole =
        budget.map("matching cases", wholes.size(), i -> keepWhole && staysWhole(i));
    if (overlaps.isPresent() && keepWhole) {
      overlaps.get().refuseJumps(cell, wholes, i -> !whole.get(i), budget);
    }
    return budget.map(
        "matching cases",
        wholes.size(),
        i -> {
          if (wholes.get(i).isEmpty()) {
            return new StepPlan<Polyhedron>().step(new ListingStep.Empty());
          }
          return whole.get(i) ? new StepPlan<Polyhedron>().part(shape(i)) : uncovered(i, overlaps);
        });
  }

  private boolean staysWhole(int number) {
    return wholes
        .get(number)
        .filter(whole -> whole.isFullDimensional() && !whole.halfSpaces().equals(cell.halfSpaces()))
        .map(Polyhedron::inner)
        .filter(
            centre ->
                earlier(number, Box.at(centre.approximate()))
                    .noneMatch(other -> shape(other).contains(centre)))
        .isPresent();
  }

  /** The parts of a case that are left when the earlier ones are taken away. */
  private StepPlan<Polyhedron> uncovered(int number, Optional<Overlaps> overlaps) {
    List<Subtraction.Subtrahend> covers =
        earlier(number, shape(number).box())
            .mapToObj(
                other ->
                    cover(
                        other,
                        part ->
                            overlaps.isPresent()
                                && part.isFullDimensional()
                                && overlaps.get().agree(number, part, other, shape(other))
                                && !liesIn(part, shape(other).halfSpaces())))
            .toList();
    return Subtraction.plan(shape(number), covers, FlatParts.WANTED, budget);
  }

  private IntStream earlier(int number, Box box) {
    IntStream indexed =
        Arrays.stream(index.meeting(box)).map(i -> outermost[i]).filter(i -> i < number);
    // A case that was left out lies in one that was not, or else in the one just before this.
    boolean rung =
        number > 0
            && Arrays.binarySearch(outermost, number - 1) < 0
            && wholes.get(number - 1).isPresent();
    return rung ? IntStream.concat(indexed, IntStream.of(number - 1)) : indexed;
  }

  private Polyhedron shape(int number) {
    return wholes.get(number).orElseThrow();
  }

  private Subtraction.Subtrahend cover(int number, Predicate<Polyhedron> spares) {
    return new Subtraction.Subtrahend(shape(number), hidden.apply(number), spares);
  }

  /** The parts of the cell where no case holds. */
  StepPlan<Polyhedron> rest(FlatParts flats) {
    return Subtraction.plan(
        cell,
        Arrays.stream(outermost).mapToObj(i -> cover(i, part -> false)).toList(),
        flats,
        budget);
  }
}
