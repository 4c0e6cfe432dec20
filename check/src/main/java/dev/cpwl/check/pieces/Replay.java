package dev.cpwl.check.pieces;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Follows a list of {@link Move moves} down a graph. The invariant: each point of the domain has an
 * open or finished cell that holds it, where the laws and turns that are assumed are true of it.
 * Cells may hold other points too, which only asks more of a network.
 *
 * <p>So at the end, a point where the graph has a value is in a leaf with that value as its law.
 * Any other is in a gap, in one of finitely many flat sets, or outside a partial function's cases.
 * As the language has it, a branching's clauses have a second turn, with strict comparisons closed.
 */
public final class Replay {
  /**
   * A cell on which each output has a law, and walls that are claimed to hold it.
   *
   * @param arms the one that each branching has taken on the way, if any
   */
  public record Leaf(
      AdvisedCell cell, List<HalfSpace> walls, List<Affine> laws, Map<Integer, Integer> arms) {}

  /** A cell in which a branching is reached by way of some arms, and has no case. */
  public record Gap(AdvisedCell cell, Map<Integer, Integer> arms) {
    /** A leaf of another arm may overlap this one, but is no case of the points that come here. */
    public boolean admits(Map<Integer, Integer> others) {
      return arms.entrySet().stream()
          .allMatch(
              own -> others.getOrDefault(own.getKey(), own.getValue()).equals(own.getValue()));
    }
  }

  /** The leaves and the gaps, in the order of their moves. */
  public record Result(List<Leaf> leaves, List<Gap> gaps) {}

  /** A branching's turn; whether that clause is known to hold; and whether it has been taken. */
  private record Place(int turn, boolean within, boolean taken) {}

  /** A cell to come back to: undo to a mark, then assume what is known there. */
  private record Child(AdvisedCell cell, int mark, Runnable assume) {}

  private final Graph graph;
  private final boolean solid;
  private final Budget budget;
  private final List<List<Clause>> clauses;
  private final Laws laws;

  private final Map<Integer, Place> places = new HashMap<>();
  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final Result result = new Result(new ArrayList<>(), new ArrayList<>());

  private Replay(Graph graph, boolean solid, Budget budget) {
    this.graph = graph;
    this.solid = solid;
    this.budget = budget;
    this.clauses = graph.branchings().stream().map(Clause::of).toList();
    this.laws = new Laws(graph.inputs());
  }

  /**
   * Plays some moves on a domain.
   *
   * @param solid whether that has an interior, so that closed pieces cover what is flat for free
   */
  public static Result of(
      Graph graph, AdvisedCell domain, boolean solid, List<Move> moves, Budget budget) {
    Replay replay = new Replay(graph, solid, budget);
    Deque<Child> open = new ArrayDeque<>(List.of(replay.child(domain, () -> {})));
    for (Move move : moves) {
      budget.advance("checking the pieces", replay.result.leaves.size());
      require(!open.isEmpty(), "the pieces' evidence goes on past its end");
      Child child = open.pop();
      while (replay.undo.size() > child.mark) {
        replay.undo.pop().run();
      }
      child.assume.run();
      List<Child> children = replay.play(move, child.cell);
      for (int i = children.size() - 1; i >= 0; i--) {
        open.push(children.get(i));
      }
    }
    require(open.isEmpty(), "a part of the domain has no piece");
    return replay.result;
  }

  /** Whether there can be a crack between its cases. A callee's {@code domain} is a single case. */
  public static boolean mayHaveCracks(Branching branching) {
    return branching.kind() != Branching.Kind.CALLEE_DOMAIN || branching.arms().size() > 1;
  }

  private List<Child> play(Move move, AdvisedCell cell) {
    int subject = move.subject();
    return switch (move.kind()) {
      case SPLIT ->
          List.of(
              child(cell.cut(move.walls().get(0)), () -> {}),
              child(cell.cut(move.walls().get(0).complement()), () -> {}));
      case EMPTY -> end(cell.isEmpty(), "a piece that was left out is not empty");
      case LAW -> List.of(withLaw(cell, subject, lawOf(graph.node(subject), move.numbers(), cell)));
      case RIVALS -> rivals(subject, move.numbers(), cell);
      case CASES -> cases(subject, move.numbers().get(0), cell);
      case DECIDE -> List.of(decide(subject, cell));
      case HIDDEN -> {
        int earlier = move.numbers().get(0);
        yield end(
            earlier < place(subject).turn && holds(subject, earlier, cell),
            "a case is not hidden by an earlier one");
      }
      case NOTHING ->
          end(
              isPartial(subject)
                  ? hasFailed(subject)
                  : hasFailed(subject) && isReached(subject, cell) && solid && cell.isFlat(),
              "a part of the domain was dropped");
      case GAP -> {
        require(hasFailed(subject) && isReached(subject, cell), "a part of the domain is no gap");
        result.gaps.add(new Gap(cell, arms()));
        yield end(
            mayHaveCracks(graph.branchings().get(subject)), "a call leaves its function's domain");
      }
      case PIECE -> {
        List<Affine> outputs = graph.outputs().stream().map(laws::of).toList();
        result.leaves.add(new Leaf(cell, move.walls(), outputs, arms()));
        yield List.of();
      }
    };
  }

  private Map<Integer, Integer> arms() {
    return places.keySet().stream()
        .filter(branching -> place(branching).taken)
        .collect(Collectors.toUnmodifiableMap(branching -> branching, this::arm));
  }

  private int arm(int branching) {
    return clause(branching, place(branching).turn).arm();
  }

  /** Whether the outputs need a branching's value all over a cell. If not, it may have none. */
  private boolean isReached(int branching, AdvisedCell cell) {
    Deque<Affine> open = new ArrayDeque<>(graph.outputs());
    Set<Integer> seen = new HashSet<>();
    while (!open.isEmpty()) {
      for (int signal : laws.missing(open.pop()).filter(seen::add).toArray()) {
        if (!(graph.node(signal) instanceof Pick pick)) {
          graph.formsOf(graph.node(signal)).forEach(open::push);
        } else if (pick.branching() == branching) {
          return true;
        } else if (place(pick.branching()).taken) {
          open.push(pick.values().get(arm(pick.branching())));
        } else {
          int turn = place(pick.branching()).turn;
          boolean closed = hasFailed(pick.branching());
          laws.awaited(clause(pick.branching(), turn).condition(), closed, cell)
              .ifPresent(open::push);
        }
      }
    }
    return false;
  }

  private static List<Child> end(boolean justified, String otherwise) {
    require(justified, otherwise);
    return List.of();
  }

  private Affine lawOf(Node node, List<Integer> numbers, AdvisedCell cell) {
    if (node instanceof Pick pick && place(pick.branching()).taken) {
      return laws.of(pick.values().get(arm(pick.branching())));
    }
    if (node instanceof Curve curve) {
      return laws.of(curve, numbers.get(0), cell);
    }
    if (node instanceof Grid grid) {
      return laws.of(grid, cell);
    }
    throw new Rejection("a value is given a law that nothing decides");
  }

  private List<Child> rivals(int signal, List<Integer> winners, AdvisedCell cell) {
    if (!(graph.node(signal) instanceof Extremum gate)) {
      throw new Rejection("a value is taken for a max or a min");
    }
    List<Affine> operands = gate.operands().stream().map(laws::of).toList();
    boolean max = gate.kind() == Extremum.Kind.MAX;
    List<Row> heights =
        operands.stream().map(law -> cell.formOf(max ? law : law.negate())).toList();
    List<Child> children = new ArrayList<>();
    for (int operand = 0; operand < operands.size(); operand++) {
      budget.check();
      boolean wins = winners.contains(operand);
      int own = operand;
      AdvisedCell part =
          cell.cut(
              winners.stream()
                  .filter(rival -> rival != own)
                  .map(rival -> new HalfSpace(heights.get(rival).minus(heights.get(own)), 0, !wins))
                  .toList());
      require(wins || part.isEmpty(), "an operand of a max or a min was left out");
      if (wins) {
        children.add(withLaw(part, signal, operands.get(operand)));
      }
    }
    return children;
  }

  private List<Child> cases(int branching, int count, AdvisedCell cell) {
    int first = place(branching).turn;
    List<AdvisedCell> parts =
        budget.map(
            "checking the cases",
            count,
            i -> {
              List<Condition.Below> comparisons =
                  clause(branching, first + i)
                      .comparisons()
                      .orElseThrow(() -> new Rejection("a case is taken for a polyhedron"));
              boolean closed = first + i >= clauses.get(branching).size();
              return cell.cut(
                  comparisons.stream().map(below -> laws.wall(below, closed, cell)).toList());
            });
    return IntStream.rangeClosed(0, count)
        .mapToObj(
            i ->
                at(
                    i < count ? parts.get(i) : cell,
                    branching,
                    new Place(first + i, i < count, false)))
        .toList();
  }

  private Child decide(int branching, AdvisedCell cell) {
    Place place = place(branching);
    boolean holds = place.within || holds(branching, place.turn, cell);
    return at(cell, branching, new Place(holds ? place.turn : place.turn + 1, holds, holds));
  }

  private boolean holds(int branching, int turn, AdvisedCell cell) {
    return laws.holds(
        clause(branching, turn).condition(), turn >= clauses.get(branching).size(), cell);
  }

  private Clause clause(int branching, int turn) {
    List<Clause> all = clauses.get(branching);
    require(turn >= 0 && turn < all.size() * (isPartial(branching) ? 1 : 2), "a case is made up");
    return all.get(turn % all.size());
  }

  private boolean hasFailed(int branching) {
    return place(branching).turn >= clauses.get(branching).size();
  }

  private boolean isPartial(int branching) {
    return graph.branchings().get(branching).isPartial();
  }

  private Place place(int branching) {
    return places.getOrDefault(branching, new Place(0, false, false));
  }

  private Child at(AdvisedCell cell, int branching, Place place) {
    return child(cell, () -> assign(places, branching, place));
  }

  private Child withLaw(AdvisedCell cell, int signal, Affine law) {
    return child(cell, () -> assign(laws.known, signal, law));
  }

  private Child child(AdvisedCell cell, Runnable assume) {
    return new Child(cell, undo.size(), assume);
  }

  private <V> void assign(Map<Integer, V> map, int key, V value) {
    V old = map.put(key, value);
    undo.push(old == null ? () -> map.remove(key) : () -> map.put(key, old));
  }
}
