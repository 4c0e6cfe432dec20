package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Conditions tried in order. Where it is reached and none holds, the function is undefined.
 *
 * @param span the {@code piecewise} keyword, the table, or the call
 * @param call the outermost call through which it was inlined; empty in the function's own text
 */
public record Branching(Kind kind, List<Arm> arms, Span span, Optional<Span> call) {
  public Branching {
    arms = List.copyOf(arms);
  }

  /** One arm, written at a place, that holds where all of some forms are at most 0. */
  public static Branching inside(
      Kind kind, List<Affine> halfSpaces, Span place, Span span, Optional<Span> call) {
    return new Branching(kind, List.of(new Arm(Condition.inside(halfSpaces), place)), span, call);
  }

  /** Whether its cases are the function's domain. */
  public boolean isPartial() {
    return kind == Kind.PARTIAL;
  }

  /** Each arm's condition. */
  public List<Condition> conditions() {
    return arms.stream().map(Arm::condition).toList();
  }

  /** The same branching on other forms. */
  public Branching map(UnaryOperator<Affine> change) {
    List<Arm> changed =
        arms.stream().map(arm -> new Arm(arm.condition().map(change), arm.span())).toList();
    return new Branching(kind, changed, span, call);
  }

  /**
   * Given a value for each arm, the one that is taken, if the conditions are all constant and
   * select one.
   */
  <T> Optional<T> decide(List<T> values) {
    if (!arms.stream().allMatch(arm -> arm.condition().forms().allMatch(Affine::isConstant))) {
      return Optional.empty();
    }
    Set<T> bordering = new HashSet<>();
    for (int arm = 0; arm < arms.size(); arm++) {
      Condition condition = arms.get(arm).condition();
      if (condition.holds(test -> test.isMetBy(test.form().constant()))) {
        return Optional.of(values.get(arm));
      }
      if (condition.holds(test -> test.form().constant().signum() <= 0)) {
        bordering.add(values.get(arm));
      }
    }
    // A boundary that strict comparisons leave out is given a value where the arms on both sides
    // agree.
    return bordering.size() == 1 ? bordering.stream().findAny() : Optional.empty();
  }

  /** What the user wrote, which decides what it means for no arm to hold. */
  public enum Kind {
    /** A {@code piecewise}: uncovered space is a gap. */
    CASES,
    /**
     * Cases with {@code otherwise -> undefined} that are the function's domain. A graph has at most
     * one such branching, and needs its picks at every point.
     */
    PARTIAL,
    /** The domain of a callee, a {@code scattered} or an {@code inverse}: it may not be left. */
    CALLEE_DOMAIN,
    /** The stretches of a table between its jumps, which cover everything. */
    TABLE
  }

  /** A case's condition, and where the case starts. */
  public record Arm(Condition condition, Span span) {}
}
