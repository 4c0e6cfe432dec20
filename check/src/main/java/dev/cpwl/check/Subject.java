package dev.cpwl.check;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** The function that is being proved, with a box that is known to hold its declared domain. */
public final class Subject {
  final Prover prover;
  final Budget budget;
  private final Definition definition;
  private final List<Interval> box;

  /** The ranges of the first signals, as far as they were asked for. */
  private final List<Interval> ranges;

  /** What blocks have shown of their results. */
  private final Map<Integer, Interval> shown = new HashMap<>();

  /** Checks that a box holds the declared domain. */
  public Subject(Definition definition, List<Interval> box, Prover prover, Budget budget) {
    this.definition = definition;
    this.box = List.copyOf(box);
    this.ranges = new ArrayList<>(box);
    this.prover = prover;
    this.budget = budget;
    List<Interval> plain = plainBox(definition.walls(), definition.graph().inputs());
    require(box.size() == plain.size(), "the domain's box has other inputs");
    if (!box.equals(plain)) {
      AdvisedCell domain = AdvisedCell.space(box.size(), prover).cutBy(definition.walls());
      for (int input = 0; input < box.size(); input++) {
        for (Affine side : box.get(input).wallsOf(Affine.ofVariable(input))) {
          require(domain.implies(HalfSpace.of(domain.formOf(side))), "the domain leaves its box");
        }
      }
    }
  }

  /** The box of those walls that bound a single input. */
  public static List<Interval> plainBox(List<Affine> walls, int inputs) {
    List<Interval> box = new ArrayList<>(Collections.nCopies(inputs, Interval.ALL));
    for (Affine wall : walls) {
      if (wall.size() == 1) {
        Optional<BigFraction> end = Optional.of(wall.constant().divide(wall.weight(0)).negate());
        Interval half =
            wall.weight(0).signum() > 0
                ? new Interval(Optional.empty(), end)
                : new Interval(end, Optional.empty());
        box.set(wall.variable(0), box.get(wall.variable(0)).meet(half));
      }
    }
    return box;
  }

  public Definition definition() {
    return definition;
  }

  public List<Interval> box() {
    return box;
  }

  /** The most that a bound may be: the tolerance, rounded down. */
  public double tolerance() {
    return Numbers.roundDown(definition.tolerance());
  }

  /** An interval that holds a signal's values. */
  public synchronized Interval rangeOf(int signal) {
    while (ranges.size() <= signal) {
      Interval range = Ranges.of(definition.graph().node(ranges.size()), ranges::get);
      ranges.add(Ranges.shortened(range).meet(shown.getOrDefault(ranges.size(), Interval.ALL)));
    }
    return ranges.get(signal);
  }

  synchronized void narrow(int signal, Interval range) {
    shown.merge(signal, range, Interval::meet);
    ranges.subList(Math.min(signal, ranges.size()), ranges.size()).clear();
  }
}
