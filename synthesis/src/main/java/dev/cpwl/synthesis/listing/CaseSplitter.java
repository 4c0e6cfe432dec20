package dev.cpwl.synthesis.listing;

import dev.cpwl.check.pieces.Clause;
import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.pieces.Replay;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.synthesis.geometry.FlatParts;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.ArmChoice;
import dev.cpwl.synthesis.pieces.Problem;
import dev.cpwl.synthesis.pieces.StepPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Cuts a cell by the first arm of a branching that holds. Strict comparisons stay strict, so a flat
 * part comes out just where an arm really is the first to hold there.
 *
 * <p>An arm's {@code or} alternatives are clauses. A run of clauses that are plain polyhedra is
 * done at once; any other clause goes one comparison at a time, left to right, so that a later
 * operand is needed only where the earlier ones have not settled the matter.
 */
final class CaseSplitter {
  /** With no tolerance, this few cases are cut exactly straight away. */
  private static final int FEW_CASES = 32;

  /** In more inputs, even a few cases are slow to cut exactly. */
  private static final int FEW_INPUTS = 2;

  /**
   * How far a cell has come through a branching.
   *
   * @param arm the arm that holds, or -1 if none has yet
   * @param clause the next clause to try
   * @param filling whether this is the second round, in which strict comparisons count as closed
   * @param fullDimensional whether the cell was full-dimensional when it reached the branching
   */
  record Position(int arm, int clause, boolean filling, boolean fullDimensional) {
    static Position start(Polyhedron cell) {
      return new Position(-1, 0, false, cell.isFullDimensional());
    }

    Position taking(int taken) {
      return new Position(taken, clause, filling, fullDimensional);
    }

    Position at(int next) {
      return new Position(-1, next, filling, fullDimensional);
    }
  }

  /** Part of a cell, and how far it has come. */
  record CasePart(Polyhedron cell, Position position) {}

  /** The parts to go on with, and the forms whose maps they need first. */
  record Continuation(List<Affine> needed, StepPlan<CasePart> plan) {
    static Continuation into(StepPlan<CasePart> plan) {
      return new Continuation(List.of(), plan);
    }
  }

  private final Problem problem;
  private final Cutting cutting;
  private final Function<Affine, Optional<Affine>> maps;
  private final Work work;
  private final Budget budget;
  private final Map<Integer, List<Clause>> clauses = new HashMap<>();
  private final IdentityHashMap<ListingStep, Listing.Gap> gaps = new IdentityHashMap<>();
  private boolean overlapping;

  CaseSplitter(
      Problem problem,
      Cutting cutting,
      Function<Affine, Optional<Affine>> maps,
      Work work,
      Budget budget) {
    this.work = work;
    this.problem = problem;
    this.cutting = cutting;
    this.maps = maps;
    this.budget = budget;
  }

  /** Whether some case may have kept what an earlier one hides. */
  boolean leftOverlaps() {
    return overlapping;
  }

  /** The cells that were left uncovered, each by the very step that leaves it. */
  IdentityHashMap<ListingStep, Listing.Gap> gaps() {
    return gaps;
  }

  /** The next step for a cell, which the given choices have led to. */
  Continuation step(Polyhedron cell, int index, Position position, List<ArmChoice> choices) {
    Branching branching = problem.graph().branchings().get(index);
    List<Clause> all = clauses.computeIfAbsent(index, key -> Clause.of(branching));
    if (position.clause == all.size()) {
      return leftOver(cell, index, position, choices);
    }
    List<List<Condition.Below>> run =
        all.subList(position.clause, all.size()).stream()
            .map(this::comparisonsOf)
            .takeWhile(Optional::isPresent)
            .map(Optional::orElseThrow)
            .toList();
    if (run.isEmpty()) {
      return oneComparison(cell, index, all.get(position.clause), position);
    }
    work.cuts(run.stream().mapToLong(List::size).sum(), cell);
    boolean keepWhole =
        cutting == Cutting.COVERED_CASES
            && run.size() > 1
            && (run.size() > FEW_CASES || problem.isTolerant());
    Optional<Overlaps> overlaps =
        cutting != Cutting.ALL_OVERLAPS
                && (run.size() > FEW_CASES || problem.dimension() > FEW_INPUTS)
                && problem.tolerance().signum() > 0
            ? overlapsOf(index, all.subList(position.clause, position.clause + run.size()))
            : Optional.empty();
    overlapping |= keepWhole || overlaps.isPresent();
    int turn = position.clause + (position.filling ? all.size() : 0);
    FirstMatch match =
        new FirstMatch(
            cell,
            run.size(),
            i -> run.get(i).stream().map(below -> halfSpace(below, position)).toList(),
            i -> new ListingStep.Hidden(index, turn + i),
            budget);
    List<StepPlan<Polyhedron>> taken = match.parts(keepWhole, overlaps);
    StepPlan<CasePart> plan =
        new StepPlan<CasePart>().step(new ListingStep.Cases(index, run.size()));
    for (int i = 0; i < run.size(); i++) {
      Position arm = position.taking(all.get(position.clause + i).arm());
      plan.append(taken.get(i), part -> plan.part(new CasePart(part, arm)));
    }
    Position next = position.at(position.clause + run.size());
    boolean last = next.clause == all.size();
    if (last && branching.isPartial()) {
      return Continuation.into(plan.step(new ListingStep.Undefined(index)));
    }
    if (last
        && run.size() > FEW_CASES
        && cell.isFullDimensional()
        && mayStayRough(branching, run, choices)) {
      // Between noisy cases lie countless slivers. Coverage never lists them, and stops at a gap.
      return Continuation.into(
          plan.step(leave(index, new Listing.Gap(cell, branching, choices, true))));
    }
    return Continuation.into(
        plan.append(
            match.rest(last && position.fullDimensional ? FlatParts.IGNORED : FlatParts.WANTED),
            rest -> plan.part(new CasePart(rest, next))));
  }

  /** How some clauses' affine maps compare, if those are all known. */
  private Optional<Overlaps> overlapsOf(int branching, List<Clause> run) {
    List<Pick> picks =
        problem.graph().nodes().stream()
            .flatMap(
                node ->
                    node instanceof Pick pick && pick.branching() == branching
                        ? Stream.of(pick)
                        : Stream.empty())
            .toList();
    List<List<Affine>> known =
        run.stream()
            .map(
                clause ->
                    picks.stream()
                        .flatMap(pick -> maps.apply(pick.values().get(clause.arm())).stream())
                        .toList())
            .toList();
    return known.stream().allMatch(some -> some.size() == picks.size())
        ? Optional.of(
            new Overlaps(
                problem,
                run.stream().map(clause -> new ArmChoice(branching, clause.arm())).toList(),
                known))
        : Optional.empty();
  }

  /**
   * Whether the finished pieces must cover a cell, and no full-dimensional part of it needs a
   * second round.
   */
  private boolean mayStayRough(
      Branching branching, List<List<Condition.Below>> run, List<ArmChoice> choices) {
    return Replay.mayHaveCracks(branching)
        && run.stream()
            .flatMap(List::stream)
            .noneMatch(below -> below.strict() && below.form().equals(Affine.ZERO))
        && (!problem.scope().isPartial()
            || choices.stream()
                .anyMatch(
                    choice -> problem.graph().branchings().get(choice.branching()).isPartial()));
  }

  /**
   * Deals with a cell where no arm holds. A boundary is filled by continuity: for free if it is
   * flat within a full-dimensional cell, and otherwise by a second round. That is for a callee's
   * boundary, which an argument such as {@code relu(x)} can stay on over a full-dimensional set.
   */
  private Continuation leftOver(
      Polyhedron cell, int index, Position position, List<ArmChoice> choices) {
    Branching branching = problem.graph().branchings().get(index);
    StepPlan<CasePart> plan = new StepPlan<>();
    if (branching.isPartial() || (position.fullDimensional && !cell.isFullDimensional())) {
      return Continuation.into(plan.step(new ListingStep.Undefined(index)));
    }
    if (!position.filling && (branching.call().isPresent() || !position.fullDimensional)) {
      return Continuation.into(
          plan.part(new CasePart(cell, new Position(-1, 0, true, position.fullDimensional))));
    }
    return Continuation.into(
        plan.step(leave(index, new Listing.Gap(cell, branching, choices, false))));
  }

  private ListingStep leave(int index, Listing.Gap gap) {
    ListingStep step = new ListingStep.Gap(index);
    gaps.put(step, gap);
    return step;
  }

  /** A conjunction's comparisons on their affine maps, if it is one and those are all known. */
  private Optional<List<Condition.Below>> comparisonsOf(Clause clause) {
    return clause
        .comparisons()
        .flatMap(
            all -> {
              List<Condition.Below> known =
                  all.stream()
                      .map(this::onMap)
                      .takeWhile(Optional::isPresent)
                      .map(Optional::orElseThrow)
                      .toList();
              return Optional.of(known).filter(maps -> maps.size() == all.size());
            });
  }

  private Optional<Condition.Below> onMap(Condition.Below below) {
    return maps.apply(below.form()).map(map -> new Condition.Below(map, below.strict()));
  }

  private HalfSpace halfSpace(Condition.Below below, Position position) {
    return new HalfSpace(
        Row.of(below.form(), problem.dimension()), below.strict() && !position.filling);
  }

  /** Evaluates a clause until it meets a comparison that is not the same all over the cell. */
  private Continuation oneComparison(Polyhedron cell, int index, Clause clause, Position position) {
    List<Continuation> stop = new ArrayList<>();
    List<Boolean> outcomes = new ArrayList<>();
    StepPlan<CasePart> plan = new StepPlan<>();
    boolean holds =
        clause
            .condition()
            .holds(
                below -> {
                  if (!stop.isEmpty()) {
                    return false;
                  }
                  Optional<HalfSpace> side = onMap(below).map(known -> halfSpace(known, position));
                  if (side.isEmpty()) {
                    plan.step(new ListingStep.Compare(index, outcomes))
                        .part(new CasePart(cell, position));
                    stop.add(new Continuation(List.of(below.form()), plan));
                    return false;
                  }
                  work.cuts(2, cell);
                  Optional<Polyhedron> inside = cell.cut(side.get());
                  Optional<Polyhedron> outside = cell.cut(side.get().complement());
                  if (inside.isPresent() && outside.isPresent()) {
                    plan.step(new ListingStep.Split(side.get()));
                    stop.add(
                        Continuation.into(
                            plan.part(new CasePart(inside.get(), position))
                                .part(new CasePart(outside.get(), position))));
                  }
                  outcomes.add(inside.isPresent());
                  return inside.isPresent();
                });
    if (!stop.isEmpty()) {
      return stop.get(0);
    }
    plan.step(new ListingStep.Compare(index, outcomes));
    return Continuation.into(
        plan.part(
            new CasePart(
                cell, holds ? position.taking(clause.arm()) : position.at(position.clause + 1))));
  }
}
