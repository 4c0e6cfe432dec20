package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.check.bounds.Kink;
import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.model.Budget;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Explores one branch depth first. A step bounds a branch in doubles, clips its box, tries it for a
 * point, and splits it. Exact arithmetic takes over where doubles have no bound, see a tie, or have
 * nothing left to split.
 */
final class Explorer {
  private final Goal goal;
  private final Deque<Open> stack = new ArrayDeque<>();
  private Incumbent incumbent;
  private int steps;

  Explorer(Goal goal, Incumbent incumbent) {
    this.goal = goal;
    this.incumbent = incumbent;
  }

  Explorer explore(Open start, int maxSteps) {
    stack.push(start);
    for (; steps < maxSteps && !stack.isEmpty() && !incumbent.isFinal(); steps++) {
      Budget.UNLIMITED.check();
      step(stack.pop()).forEach(stack::push);
    }
    return this;
  }

  Incumbent incumbent() {
    return incumbent;
  }

  int steps() {
    return steps;
  }

  /** The branches that are still open. */
  Collection<Open> left() {
    return stack;
  }

  /** What is left open of a branch; the last is to be explored first. */
  private List<Open> step(Open given) {
    Branch before = incumbent.level().map(given.branch()::above).orElse(given.branch());
    if (before.isEmpty()) {
      return close(given, before);
    }
    LinearRelaxation relaxation = before.relax();
    if (relaxation.branch().isEmpty()) {
      return close(given, relaxation.branch());
    }
    DualAscent dual = new DualAscent(relaxation);
    Branch branch = relaxation.clipped(dual.cuts());
    if (branch.isEmpty()) {
      return close(given, branch);
    }
    if (branch.hasDisjunction()) {
      List<Open> alternatives = given.split(branch.splitDisjunction());
      Collections.reverse(alternatives);
      return alternatives;
    }
    PointSearch points = new PointSearch(relaxation, branch.box());
    points.tryNear(dual.point());
    if (given.isFresh()) {
      points.descend();
    }
    Incumbent earlier = incumbent;
    if (points.seemsInside()) {
      offer(points.exactPoint(branch.sides()));
    }
    if (incumbent.isFinal()) {
      return List.of();
    }
    int stalls = relaxation.units() < given.units() ? 0 : given.stalls() + 1;
    double promise = goal.objective().isPresent() ? branch.ceiling() : -points.violation();
    Open open =
        new Open(branch, given.slot(), promise, dual.excess(), relaxation.units(), stalls, false);
    if (incumbent.level().isPresent() && earlier.level().isEmpty()) {
      return List.of(given.narrowed(branch));
    }
    Optional<List<Branch>> parts =
        dual.isTie()
            ? Optional.empty()
            : new SplitChoice(relaxation, dual, points).split(branch, stalls);
    return parts.isPresent() ? open.split(parts.get()) : stepExactly(open);
  }

  private List<Open> stepExactly(Open open) {
    Branch branch = incumbent.level().map(open.branch()::above).orElse(open.branch());
    if (branch.isEmpty()) {
      return close(open, branch);
    }
    ExactStep exact = new ExactStep(branch, open.units());
    Optional<Branch> emptied = exact.emptied();
    if (emptied.isPresent()) {
      return close(open, emptied.get());
    }
    Optional<Kink> kink = exact.kink();
    if (kink.isEmpty()) {
      incumbent = incumbent.or(exact.optimum(goal));
      return List.of(open.narrowed(branch));
    }
    return exact
        .boxed()
        .map(boxed -> List.of(open.narrowed(boxed)))
        .orElseGet(() -> open.split(branch.split(kink.get())));
  }

  private void offer(List<BigFraction> point) {
    goal.confirm(point).ifPresent(found -> incumbent = incumbent.or(Incumbent.of(goal, found)));
  }

  private static List<Open> close(Open open, Branch empty) {
    open.slot().close(empty.refutation());
    return List.of();
  }
}
