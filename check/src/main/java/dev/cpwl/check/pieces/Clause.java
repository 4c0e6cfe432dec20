package dev.cpwl.check.pieces;

import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** One of the {@code or} alternatives of an arm. The first clause that holds decides the arm. */
public record Clause(int arm, Condition condition) {
  public static List<Clause> of(Branching branching) {
    List<Clause> clauses = new ArrayList<>();
    for (int arm = 0; arm < branching.arms().size(); arm++) {
      Condition condition = branching.arms().get(arm).condition();
      for (Condition part :
          condition instanceof Condition.Any any ? any.parts() : List.of(condition)) {
        clauses.add(new Clause(arm, part));
      }
    }
    return clauses;
  }

  /**
   * The comparisons that are read, from left to right, if the first ones have some outcomes. There
   * is one more than the outcomes if those do not settle the clause.
   */
  List<Condition.Below> read(List<Boolean> outcomes) {
    List<Condition.Below> read = new ArrayList<>();
    condition.holds(
        comparison -> {
          if (read.size() <= outcomes.size()) {
            read.add(comparison);
          }
          return read.size() <= outcomes.size() && outcomes.get(read.size() - 1);
        });
    return read;
  }

  /** Whether it holds, given the outcomes that settle it. */
  boolean holds(List<Boolean> outcomes) {
    Iterator<Boolean> next = outcomes.iterator();
    return condition.holds(comparison -> next.next());
  }

  /** Its comparisons, if it is a plain polyhedron. */
  public Optional<List<Condition.Below>> comparisons() {
    List<Condition> parts =
        condition instanceof Condition.All all ? all.parts() : List.of(condition);
    return parts.stream().allMatch(Condition.Below.class::isInstance)
        ? Optional.of(parts.stream().map(Condition.Below.class::cast).toList())
        : Optional.empty();
  }
}
