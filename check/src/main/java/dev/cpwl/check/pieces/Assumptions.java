package dev.cpwl.check.pieces;

import static dev.cpwl.check.Rejection.index;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the steps on the way to the current cell have settled: an affine map for some signals, and
 * how far each branching has come. They can be undone, to return to an earlier cell.
 */
final class Assumptions {
  /**
   * How far a branching has come.
   *
   * @param turn the first clause not known to fail. As the language has it, a total branching goes
   *     through its clauses a second time, with strict comparisons closed
   * @param outcomes those of that clause's first comparisons
   * @param taken whether that clause holds
   */
  record ClausePosition(int turn, List<Boolean> outcomes, boolean taken) {
    static final ClausePosition START = at(0, false);

    static ClausePosition at(int turn, boolean taken) {
      return new ClausePosition(turn, List.of(), taken);
    }
  }

  private final Graph graph;
  private final List<List<Clause>> clauses;
  private final AffineMaps maps;
  private final Map<Integer, ClausePosition> progress = new HashMap<>();
  private final Deque<Runnable> undo = new ArrayDeque<>();

  Assumptions(Graph graph) {
    this.graph = graph;
    this.maps = new AffineMaps(graph);
    this.clauses = graph.branchings().stream().map(Clause::of).toList();
  }

  int mark() {
    return undo.size();
  }

  void undoTo(int mark) {
    while (undo.size() > mark) {
      undo.pop().run();
    }
  }

  void assume(int signal, Row map) {
    undo.push(maps.assume(signal, map));
  }

  void assume(int branching, ClausePosition reached) {
    ClausePosition old = progress.put(branching, reached);
    undo.push(old == null ? () -> progress.remove(branching) : () -> progress.put(branching, old));
  }

  /** A form of the signals as one of the inputs. */
  Affine mapOf(Affine form) {
    return maps.mapOf(form);
  }

  Row rowOf(Affine form) {
    return maps.rowOf(form);
  }

  ClausePosition progress(int branching) {
    return progress.getOrDefault(
        index(branching, clauses.size(), "branching"), ClausePosition.START);
  }

  /** How many turns a branching has. */
  int turns(int branching) {
    return clauses.get(branching).size() * (graph.branchings().get(branching).isPartial() ? 1 : 2);
  }

  Clause clause(int branching, int turn) {
    List<Clause> all = clauses.get(branching);
    return all.get(index(turn, turns(branching), "clause") % all.size());
  }

  /** Whether a turn comes after every clause has failed as it is written. */
  boolean isSecondRound(int branching, int turn) {
    return turn >= clauses.get(branching).size();
  }

  /** The value that a pick has, if its branching has taken an arm. */
  Optional<Affine> valueOf(Pick pick) {
    return progress(pick.branching()).taken
        ? Optional.of(pick.values().get(arm(pick.branching())))
        : Optional.empty();
  }

  /** The arm of each branching that has taken one. */
  Map<Integer, Integer> arms() {
    return progress.keySet().stream()
        .filter(branching -> progress(branching).taken)
        .collect(Collectors.toUnmodifiableMap(branching -> branching, this::arm));
  }

  private int arm(int branching) {
    return clause(branching, progress(branching).turn).arm();
  }

  /**
   * Whether the outputs need a branching's value all over the cell. If not, it may have none there.
   */
  boolean isReached(int branching) {
    Deque<Affine> open = new ArrayDeque<>(graph.outputs());
    Set<Integer> seen = new HashSet<>();
    while (!open.isEmpty()) {
      IntStream unknown = open.pop().variables().filter(signal -> !maps.isKnown(signal));
      for (int signal : unknown.filter(seen::add).toArray()) {
        if (!(graph.node(signal) instanceof Pick pick)) {
          graph.formsOf(graph.node(signal)).forEach(open::push);
        } else if (pick.branching() == branching) {
          return true;
        } else {
          valueOf(pick).or(() -> awaited(pick.branching())).ifPresent(open::push);
        }
      }
    }
    return false;
  }

  /** The form that a branching compares next. */
  private Optional<Affine> awaited(int branching) {
    ClausePosition reached = progress(branching);
    List<Condition.Below> read = clause(branching, reached.turn).read(reached.outcomes);
    return read.stream().skip(reached.outcomes.size()).findFirst().map(Condition.Below::form);
  }
}
