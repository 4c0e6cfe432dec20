package dev.cpwl.check.pieces;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.index;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Obligations;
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
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Follows a list of {@link ListingStep steps} down a graph. The invariant is that each point of the
 * domain has an open or finished cell that holds it, and whose {@link Assumptions} are true of it.
 * A cell may hold other points too, which only asks more of a network.
 *
 * <p>So at the end, a point where the graph has a value is in a case whose map gives that value.
 * Any other point is in a gap, in one of finitely many flat sets, or outside a partial function's
 * cases. All of that rests on the claims that are collected on the way.
 */
public final class Replay {
  /**
   * A closed polyhedron on which each output is affine.
   *
   * @param arms the one that each branching has taken on the way, if any
   */
  public record Case(Cell cell, List<Affine> maps, Map<Integer, Integer> arms) {}

  /** A cell in which a branching is reached by way of some arms, and has no case. */
  public record UncoveredCell(Cell cell, Map<Integer, Integer> arms) {
    /** A case of another arm may overlap the gap, but is no case of the points that come here. */
    public boolean admits(Case other) {
      return arms.entrySet().stream()
          .allMatch(
              own -> other.arms.getOrDefault(own.getKey(), own.getValue()).equals(own.getValue()));
    }
  }

  /** The cases and the gaps, in the order of their steps. */
  public record CasesAndGaps(List<Case> cases, List<UncoveredCell> gaps) {}

  /** A cell to come back to: undo to a mark, then assume what is known there. */
  private record PendingCell(Cell cell, int mark, Runnable assume) {}

  private final Graph graph;
  private final Cell space;
  private final boolean fullDimensional;

  /** Whether the cases make up a domain or close a gap, and so may not reach past their cells. */
  private final boolean tight;

  private final Budget budget;
  private final Assumptions known;
  private final Obligations.Builder claims;
  private final List<Case> cases = new ArrayList<>();
  private final List<UncoveredCell> gaps = new ArrayList<>();

  private Replay(
      Graph graph,
      boolean fullDimensional,
      boolean tight,
      Obligations.Builder claims,
      Budget budget) {
    this.graph = graph;
    this.space = Cell.space(graph.inputs());
    this.fullDimensional = fullDimensional;
    this.tight = tight;
    this.claims = claims;
    this.budget = budget;
    this.known = new Assumptions(graph);
  }

  /**
   * Plays some steps on a domain. The result holds once the claims that this adds are proved.
   *
   * @param fullDimensional whether the domain has an interior, so that closed cases cover what is
   *     flat
   */
  public static CasesAndGaps of(
      Graph graph,
      Cell domain,
      boolean fullDimensional,
      List<ListingStep> steps,
      Obligations.Builder claims,
      Budget budget) {
    boolean tight =
        graph.partial().isPresent() || steps.stream().anyMatch(ListingStep.Gap.class::isInstance);
    Replay replay = new Replay(graph, fullDimensional, tight, claims, budget);
    Deque<PendingCell> open = new ArrayDeque<>(List.of(replay.child(domain, () -> {})));
    for (ListingStep step : steps) {
      budget.advance("checking the pieces", replay.cases.size());
      require(!open.isEmpty(), "the pieces' evidence goes on past its end");
      PendingCell child = open.pop();
      replay.known.undoTo(child.mark);
      child.assume.run();
      List<PendingCell> children = replay.play(step, child.cell);
      for (int i = children.size() - 1; i >= 0; i--) {
        open.push(children.get(i));
      }
    }
    require(open.isEmpty(), "a part of the domain has no piece");
    return new CasesAndGaps(List.copyOf(replay.cases), List.copyOf(replay.gaps));
  }

  /** Whether there can be a crack between its cases. A callee's {@code domain} is a single case. */
  public static boolean mayHaveCracks(Branching branching) {
    return branching.kind() != Branching.Kind.CALLEE_DOMAIN || branching.arms().size() > 1;
  }

  private List<PendingCell> play(ListingStep step, Cell cell) {
    if (step instanceof ListingStep.Split split) {
      return List.of(
          child(cell.cut(split.halfSpace()), () -> {}),
          child(cell.cut(split.halfSpace().complement()), () -> {}));
    } else if (step instanceof ListingStep.Segment segment) {
      return List.of(withMap(cell, segment.signal(), mapOf(segment, cell.closure())));
    } else if (step instanceof ListingStep.Simplex simplex) {
      return List.of(withMap(cell, simplex.signal(), mapOf(simplex, cell.closure())));
    } else if (step instanceof ListingStep.Arm arm) {
      Affine value =
          known
              .valueOf(node(arm.signal(), Pick.class))
              .orElseThrow(() -> new Rejection("a value is that of an arm not taken"));
      return List.of(withMap(cell, arm.signal(), known.mapOf(value)));
    } else if (step instanceof ListingStep.Winners winners) {
      return winners(winners, cell);
    } else if (step instanceof ListingStep.Cases run) {
      return cases(run, cell);
    } else if (step instanceof ListingStep.Compare compare) {
      return List.of(compare(compare, cell));
    }
    finish(step, cell);
    return List.of();
  }

  private void finish(ListingStep step, Cell cell) {
    if (step instanceof ListingStep.Hidden hidden) {
      int branching = hidden.branching();
      require(
          hidden.clause() < known.progress(branching).turn(), "a case is hidden by a later one");
      polyhedron(branching, hidden.clause()).forEach(side -> claimInside(cell, side));
    } else if (step instanceof ListingStep.Undefined undefined) {
      if (!failed(undefined.branching()).isPartial()) {
        require(
            fullDimensional && known.isReached(undefined.branching()),
            "a part of the domain was dropped");
        claims.empty(cell.interior(), "a part of the domain was dropped");
      }
    } else if (step instanceof ListingStep.Gap gap) {
      require(mayHaveCracks(failed(gap.branching())), "a call leaves its function's domain");
      require(known.isReached(gap.branching()), "a part of the domain is no gap");
      gaps.add(new UncoveredCell(cell, known.arms()));
    } else if (step instanceof ListingStep.Piece piece) {
      cases.add(
          new Case(
              closure(piece, cell),
              graph.outputs().stream().map(known::mapOf).toList(),
              known.arms()));
    } else {
      claims.empty(cell, "a piece that was left out is not empty");
    }
  }

  /** A branching whose clauses must all have failed. */
  private Branching failed(int branching) {
    require(
        known.isSecondRound(branching, known.progress(branching).turn()),
        "a branching has clauses left to try");
    return graph.branchings().get(branching);
  }

  /** The polyhedron of a piece's facets, which must hold its cell. */
  private Cell closure(ListingStep.Piece piece, Cell cell) {
    Cell closed = space.cut(piece.facets().stream().map(HalfSpace::of).toList());
    Cell whole = cell.closure();
    closed.halfSpaces().forEach(facet -> claims.inside(whole, facet, "a piece is cut short"));
    if (tight) {
      whole
          .halfSpaces()
          .forEach(own -> claims.inside(closed, own, "a piece reaches outside its case"));
    }
    return closed;
  }

  private <N extends Node> N node(int signal, Class<N> kind) {
    Node node = element(graph.nodes(), signal - graph.inputs(), "node");
    require(kind.isInstance(node), "a step is for another kind of node");
    return kind.cast(node);
  }

  private Affine mapOf(ListingStep.Segment step, Cell cell) {
    Curve curve = node(step.signal(), Curve.class);
    Affine argument = known.mapOf(curve.argument());
    List<BigFraction> knots = curve.line().xs();
    int segment = index(step.segment(), knots.size() + 1, "segment");
    String otherwise = "a piece leaves its segment of a table";
    if (segment > 0) {
      claims.atMostZero(cell, argument.negate().plus(knots.get(segment - 1)), otherwise);
    }
    if (segment < knots.size()) {
      claims.atMostZero(cell, argument.plus(knots.get(segment).negate()), otherwise);
    }
    return curve.line().affineMap(segment, argument);
  }

  private Affine mapOf(ListingStep.Simplex step, Cell cell) {
    Iterator<Boolean> answers = step.atMostZero().iterator();
    Affine map =
        node(step.signal(), Grid.class)
            .map(known::mapOf)
            .affineMap(
                form -> {
                  require(answers.hasNext(), "a grid's simplex is left open");
                  boolean below = answers.next();
                  claims.atMostZero(
                      cell, below ? form : form.negate(), "a piece leaves its grid simplex");
                  return below;
                });
    require(!answers.hasNext(), "a grid's evidence goes on past its end");
    return map;
  }

  private List<PendingCell> winners(ListingStep.Winners step, Cell cell) {
    Extremum gate = node(step.signal(), Extremum.class);
    List<Row> operands = gate.operands().stream().map(known::rowOf).toList();
    boolean max = gate.kind() == Extremum.Kind.MAX;
    List<Row> heights = max ? operands : operands.stream().map(Row::negate).toList();
    BitSet winners = new BitSet();
    for (int operand : step.operands()) {
      require(
          index(operand, operands.size(), "operand") >= winners.length(),
          "the winners are out of order");
      winners.set(operand);
    }
    List<PendingCell> children = new ArrayList<>();
    for (int operand = 0; operand < operands.size(); operand++) {
      budget.check();
      int own = operand;
      boolean wins = winners.get(own);
      Cell part =
          cell.cut(
              winners.stream()
                  .filter(rival -> rival != own)
                  .mapToObj(
                      rival -> new HalfSpace(heights.get(rival).minus(heights.get(own)), !wins))
                  .toList());
      if (wins) {
        children.add(withMap(part, step.signal(), operands.get(own)));
      } else {
        claims.empty(part, "an operand of a max or a min was left out");
      }
    }
    return children;
  }

  private List<PendingCell> cases(ListingStep.Cases step, Cell cell) {
    int branching = step.branching();
    int first = known.progress(branching).turn();
    int count = index(step.count(), known.turns(branching) - first + 1, "count of cases");
    List<PendingCell> children =
        new ArrayList<>(
            budget.map(
                "checking the cases",
                count,
                i ->
                    at(
                        cell.cut(polyhedron(branching, first + i)),
                        branching,
                        Assumptions.ClausePosition.at(first + i, true))));
    children.add(at(cell, branching, Assumptions.ClausePosition.at(first + count, false)));
    return children;
  }

  private List<HalfSpace> polyhedron(int branching, int turn) {
    return known
        .clause(branching, turn)
        .comparisons()
        .orElseThrow(() -> new Rejection("a case is taken for a polyhedron"))
        .stream()
        .map(comparison -> halfSpace(comparison, branching, turn))
        .toList();
  }

  private HalfSpace halfSpace(Condition.Below comparison, int branching, int turn) {
    return new HalfSpace(
        space.rowOf(known.mapOf(comparison.form())),
        comparison.strict() && !known.isSecondRound(branching, turn));
  }

  private PendingCell compare(ListingStep.Compare step, Cell cell) {
    int branching = step.branching();
    int turn = known.progress(branching).turn();
    Clause clause = known.clause(branching, turn);
    List<Boolean> outcomes = step.outcomes();
    List<Condition.Below> read = clause.read(outcomes);
    require(read.size() >= outcomes.size(), "a clause has more outcomes than comparisons");
    for (int i = 0; i < outcomes.size(); i++) {
      HalfSpace side = halfSpace(read.get(i), branching, turn);
      if (outcomes.get(i)) {
        claimInside(cell, side);
      } else {
        claims.inside(cell, side.complement(), "a comparison changes within a piece");
      }
    }
    if (read.size() > outcomes.size()) {
      return at(cell, branching, new Assumptions.ClausePosition(turn, outcomes, false));
    }
    boolean holds = clause.holds(outcomes);
    return at(cell, branching, Assumptions.ClausePosition.at(holds ? turn : turn + 1, holds));
  }

  /**
   * Every comparison holds on an empty cell, so it is also claimed of the closure, which becomes
   * the piece.
   */
  private void claimInside(Cell cell, HalfSpace side) {
    String otherwise = "a comparison changes within a piece";
    claims.inside(cell.closure(), HalfSpace.of(side.row()), otherwise);
    if (side.strict()) {
      claims.inside(cell, side, otherwise);
    }
  }

  private PendingCell at(Cell cell, int branching, Assumptions.ClausePosition reached) {
    return child(cell, () -> known.assume(branching, reached));
  }

  private PendingCell withMap(Cell cell, int signal, Affine map) {
    return withMap(cell, signal, cell.rowOf(map));
  }

  private PendingCell withMap(Cell cell, int signal, Row map) {
    return child(cell, () -> known.assume(signal, map));
  }

  private PendingCell child(Cell cell, Runnable assume) {
    return new PendingCell(cell, known.mark(), assume);
  }
}
