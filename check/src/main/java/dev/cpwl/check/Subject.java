package dev.cpwl.check;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** The function that is being proved, with a box that is known to hold its declared domain. */
public final class Subject {

  final Budget budget;
  private final Definition definition;
  private final List<Interval> box;
  private final SignalRanges ranges;

  private Subject(Definition definition, List<Interval> box, Budget budget) {
    this.definition = definition;
    this.box = List.copyOf(box);

    this.budget = budget;
    this.ranges = new SignalRanges(this);
  }

  /** A function, with an interval for each input that is claimed to hold its declared domain. */
  public static Obligations<Subject> of(Definition definition, List<Interval> box, Budget budget) {
    Subject subject = new Subject(definition, box, budget);
    List<Interval> plain = plainBox(definition.halfSpaces(), definition.graph().inputs());
    require(subject.box.size() == plain.size(), "the domain's box has other inputs");
    Obligations.Builder claims = new Obligations.Builder();
    if (!subject.box.equals(plain)) {
      Cell domain = Cell.space(plain.size()).cutBy(definition.halfSpaces());
      for (int input = 0; input < plain.size(); input++) {
        for (Affine side : subject.box.get(input).halfSpacesOf(Affine.ofVariable(input))) {
          claims.atMostZero(domain, side, "the domain leaves its box");
        }
      }
    }
    return claims.toProve(subject);
  }

  /** The box of those half-spaces that bound a single input. */
  public static List<Interval> plainBox(List<Affine> halfSpaces, int inputs) {
    List<Interval> box = new ArrayList<>(Collections.nCopies(inputs, Interval.ALL));
    for (Affine halfSpace : halfSpaces) {
      if (halfSpace.size() == 1) {
        Optional<BigFraction> end =
            Optional.of(halfSpace.constant().divide(halfSpace.weight(0)).negate());
        Interval half =
            halfSpace.weight(0).signum() > 0
                ? new Interval(Optional.empty(), end)
                : new Interval(end, Optional.empty());
        box.set(halfSpace.variable(0), box.get(halfSpace.variable(0)).meet(half));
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

  /** What interval arithmetic alone shows of its signals. */
  public SignalRanges ranges() {
    return ranges;
  }
}
