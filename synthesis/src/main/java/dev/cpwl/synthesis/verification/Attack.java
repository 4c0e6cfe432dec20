package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Searches whole alternatives of the condition for a point, from many starts. It is repeated
 * whenever the branches have grown fourfold, with twice the starts, so a short search hardly pays
 * for it and a long one keeps looking.
 */
final class Attack {
  private static final int MAX_ALTERNATIVES = 64;
  private static final int STARTS_PER_TASK = 4;
  private static final int MAX_TASKS = 256;

  private final Goal goal;
  private final List<Branch> alternatives = new ArrayList<>();
  private long dueAt = 8;
  private int tasks = 1;
  private int done;

  Attack(Goal goal) {
    this.goal = goal;
  }

  void add(List<Branch> more) {
    more.stream().limit(MAX_ALTERNATIVES - alternatives.size()).forEach(alternatives::add);
  }

  /** The best point so far, after an attack if one is due at a count of branches. */
  Incumbent improve(Incumbent incumbent, long branches, Budget budget) {
    if (branches < dueAt || alternatives.isEmpty() || incumbent.isFinal()) {
      return incumbent;
    }
    List<Incumbent> found = budget.map("", tasks, task -> run(incumbent, done + task));
    done += tasks;
    dueAt *= 4;
    tasks = Math.min(2 * tasks, MAX_TASKS);
    return found.stream().reduce(incumbent, Incumbent::or);
  }

  private Incumbent run(Incumbent incumbent, int task) {
    Branch alternative = incumbent.restrict(alternatives.get(task % alternatives.size()));
    LinearRelaxation relaxation = alternative.relax();
    if (relaxation.branch().isEmpty()) {
      return Incumbent.NONE;
    }
    PointSearch points =
        new PointSearch(relaxation, relaxation.branch(), new DualAscent(relaxation));
    points.descendFromSamples(STARTS_PER_TASK, new SplittableRandom(task));
    return points.confirm(goal);
  }
}
