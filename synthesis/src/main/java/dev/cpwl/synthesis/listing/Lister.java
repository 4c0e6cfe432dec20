package dev.cpwl.synthesis.listing;

import dev.cpwl.check.pieces.AffineMaps;
import dev.cpwl.check.pieces.Clause;
import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.ArmChoice;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.pieces.Problem;
import dev.cpwl.synthesis.pieces.StepPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the pieces of a graph by a depth-first search. On the current cell each signal that is
 * needed gets an affine map; a node that has no single map there forks the cell. Only the arms that
 * are taken get evaluated, so an inner {@code piecewise} is looked at only where it is reached.
 *
 * <p>The search keeps its own stack and undoes its assignments, so depth costs no call stack.
 */
public final class Lister {
  /**
   * The number of random descents. Half of their least estimate is taken for the least number of
   * cells.
   */
  private static final int PROBES = 8;

  /** The number of descents for an estimate that is mostly within a factor of 2. */
  private static final int CLOSE_PROBES = 32;

  /** Arithmetic on fractions counts for the square of their length, in units of this many bits. */
  private static final int BITS_PER_STEP = 128;

  /** Cuts on the way to a cell cost nothing more up to this many. */
  private static final int FREE_DEPTH = 64;

  /** The signals that still need an affine map, as a stack that forks share. */
  private record Agenda(int signal, @Nullable Agenda rest) {}

  /** A cell to come back to: undo to a mark, then apply what is known there. */
  private record Branch(Polyhedron cell, @Nullable Agenda agenda, int mark, Runnable assume) {}

  /** A branch to follow, if one is left, after some steps and below some number of forks. */
  private record Pending(List<ListingStep> before, @Nullable Branch branch, int depth) {}

  /** The size of a search tree, judged by one path. */
  private record Estimate(double leaves, double steps) {}

  private final Graph graph;
  private final PieceLimit limit;
  private final Work work;
  private final Budget budget;
  private final CaseSplitter cases;
  private final AffineMaps maps;
  private final Map<Integer, CaseSplitter.Position> positions = new HashMap<>();
  private final List<ArmChoice> choices = new ArrayList<>();
  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final List<Piece> pieces = new ArrayList<>();
  private final Set<List<Affine>> met = new HashSet<>();

  private Lister(Problem problem, Cutting cutting, PieceLimit limit, Work work, Budget budget) {
    this.graph = problem.graph();
    this.maps = new AffineMaps(graph);
    this.limit = limit;
    this.work = work;
    this.budget = budget;
    this.cases = new CaseSplitter(problem, cutting, this::mapOf, work, budget);
  }

  /**
   * Lists a problem's cells.
   *
   * @throws PieceLimit.Exceeded if there are too many
   */
  public static Listing list(Problem problem, Cutting cutting, PieceLimit limit, Budget budget) {
    Graph graph = problem.graph();
    Work work = new Work(limit);
    graph.branchings().forEach(branching -> work.allow(branching.arms().size()));
    Polyhedron domain = domainOf(problem, work);
    long forks =
        graph.branchings().stream().mapToLong(Lister::forksOf).sum()
            + graph.nodes().stream().filter(Gate.class::isInstance).count();
    double foretold = forks > PROBES ? Double.POSITIVE_INFINITY : 0;
    for (int seed = 0; seed < PROBES && foretold > 2.0 * limit.pieces(); seed++) {
      foretold =
          Math.min(
              foretold,
              new Lister(problem, cutting, limit, work, budget)
                  .descend(domain, seed, Double.POSITIVE_INFINITY)
                  .leaves);
    }
    work.expect(foretold / 2);
    return new Lister(problem, cutting, limit, work, budget).search(domain);
  }

  /** Whether a listing is expected to end within some steps, by the mean of Knuth's estimates. */
  public static boolean seemsToEndWithin(long steps, Definition function, Budget budget) {
    PieceLimit limit = new PieceLimit(Integer.MAX_VALUE, steps, 1);
    Work work = new Work(limit);
    double left = (double) steps * CLOSE_PROBES;
    try {
      Problem problem = Problem.of(function, limit);
      Polyhedron domain = domainOf(problem, work);
      for (int seed = 0; seed < CLOSE_PROBES && left >= 0; seed++) {
        left -=
            new Lister(problem, Cutting.ALL_OVERLAPS, limit, work, budget)
                .descend(domain, seed, left)
                .steps;
      }
    } catch (PieceLimit.Exceeded e) {
      return false;
    }
    return left >= 0;
  }

  /**
   * The whole space has one generator for each input, and each cut by the domain updates them all.
   */
  private static Polyhedron domainOf(Problem problem, Work work) {
    long inputs = problem.dimension();
    work.spend(inputs * inputs * (1 + Math.min(problem.halfSpaces().size(), inputs)) / 4);
    return problem.domain();
  }

  /** Plain cases fork once, but a condition with inner alternatives may at each comparison. */
  private static long forksOf(Branching branching) {
    return 1
        + Clause.of(branching).stream()
            .filter(clause -> clause.comparisons().isEmpty())
            .mapToLong(clause -> clause.condition().forms().count())
            .sum();
  }

  /**
   * Knuth's estimate (1975): along a random descent, the product of the forks' sizes has the number
   * of leaves as its mean. So it passes twice that number at most half of the time. Each step
   * counts for the product so far.
   */
  private Estimate descend(Polyhedron domain, int seed, double mostSteps) {
    SplittableRandom random = new SplittableRandom(seed);
    double leaves = 1;
    double steps = 0;
    List<Branch> fork = List.of(root(domain));
    while (!fork.isEmpty() && leaves <= 2.0 * limit.cells() && steps <= mostSteps) {
      long before = work.steps();
      fork = follow(fork.get(random.nextInt(fork.size()))).parts();
      steps += leaves * (work.steps() - before);
      leaves *= Math.max(1, fork.size());
    }
    return new Estimate(leaves, steps);
  }

  private Listing search(Polyhedron domain) {
    List<ListingStep> steps = new ArrayList<>();
    Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(List.of(), root(domain), 0)));
    while (!pending.isEmpty()) {
      Pending next = pending.pop();
      steps.addAll(next.before);
      if (next.branch != null) {
        StepPlan<Branch> fork = follow(next.branch);
        List<Branch> branches = fork.parts();
        int depth = next.depth;
        if (branches.size() > 1) {
          // The checker's cell keeps a half-space for each fork above it, so in a long chain of
          // gates the cost of a cut grows with its depth.
          work.spend((long) branches.size() * Math.max(0, depth++ - FREE_DEPTH) / 4);
        }
        for (int i = branches.size(); i >= 0; i--) {
          pending.push(
              new Pending(
                  fork.stepsBefore(i), i < branches.size() ? branches.get(i) : null, depth));
        }
        work.allow((long) pieces.size() + cases.gaps().size());
      }
    }
    List<Listing.Gap> gaps =
        steps.stream().map(cases.gaps()::get).filter(Objects::nonNull).toList();
    return new Listing(domain, pieces, gaps, steps, cases.leftOverlaps());
  }

  private Branch root(Polyhedron domain) {
    return new Branch(domain, demand(graph.outputs(), null), 0, () -> {});
  }

  /** Goes on with a branch up to the next node that may fork it, or to its end. */
  private StepPlan<Branch> follow(Branch branch) {
    budget.advance("listing pieces", pieces.size());
    while (undo.size() > branch.mark) {
      undo.pop().run();
    }
    branch.assume.run();
    Agenda agenda = branch.agenda;
    while (agenda != null && maps.isKnown(agenda.signal)) {
      agenda = agenda.rest;
    }
    if (agenda != null) {
      return graph.node(agenda.signal).accept(new BranchPlanner(branch.cell, agenda));
    }
    List<Affine> outputs = graph.outputs().stream().map(this::knownMapOf).toList();
    work.cell(limit.repeats() > 1 && !met.add(outputs));
    pieces.add(Piece.of(branch.cell, outputs, List.copyOf(choices)));

    return new StepPlan<Branch>().step(new ListingStep.Piece(branch.cell.facets()));
  }

  /** The agenda with the signals on top that some forms read and that have no affine map yet. */
  private @Nullable Agenda demand(List<Affine> forms, @Nullable Agenda agenda) {
    int[] missing =
        forms.stream()
            .flatMapToInt(Affine::variables)
            .filter(signal -> !maps.isKnown(signal))
            .toArray();
    work.spend(missing.length);
    Agenda longer = agenda;
    for (int i = missing.length - 1; i >= 0; i--) {
      longer = new Agenda(missing[i], longer);
    }
    return longer;
  }

  private Optional<Affine> mapOf(Affine form) {
    return form.variables().allMatch(maps::isKnown)
        ? Optional.of(knownMapOf(form))
        : Optional.empty();
  }

  private Affine knownMapOf(Affine form) {
    return maps.readsOnlyInputs(form) ? form : knownRowOf(form).toAffine();
  }

  private Row knownRowOf(Affine form) {
    Row map = maps.rowOf(form);
    if (!maps.readsOnlyInputs(form)) {
      long words = 1L + bitsOf(map) / BITS_PER_STEP;
      work.spend(form.size() * (graph.inputs() + 1L) / 2 * words * words);
    }
    return map;
  }

  private static int bitsOf(Row map) {
    return IntStream.range(0, map.dimension()).map(i -> map.entry(i).bitLength()).max().orElse(0);
  }

  /** The branches for the node on top of the agenda. */
  private final class BranchPlanner implements Node.Visitor<StepPlan<Branch>> {
    private final Polyhedron cell;
    private final Agenda agenda;
    private final GateSplitter gates;

    BranchPlanner(Polyhedron cell, Agenda agenda) {
      this.cell = cell;
      this.agenda = agenda;
      this.gates = new GateSplitter(cell, agenda.signal, work, budget);
      work.spend(1);
    }

    @Override
    public StepPlan<Branch> extremum(Extremum gate) {
      return after(
          gate.operands(),
          () ->
              gates.extremum(
                  gate.kind(), gate.operands().stream().map(Lister.this::knownRowOf).toList()));
    }

    @Override
    public StepPlan<Branch> curve(Curve gate) {
      return after(gate.operands(), () -> gates.curve(gate.map(Lister.this::knownMapOf)));
    }

    @Override
    public StepPlan<Branch> grid(Grid gate) {
      return after(gate.operands(), () -> gates.grid(gate.map(Lister.this::knownMapOf)));
    }

    @Override
    public StepPlan<Branch> pick(Pick node) {
      int index = node.branching();
      CaseSplitter.Position position =
          positions.getOrDefault(index, CaseSplitter.Position.start(cell));
      if (position.arm() >= 0) {
        Affine value = node.values().get(position.arm());
        return after(
            List.of(value),
            () ->
                new StepPlan<GateSplitter.GatePart>()
                    .step(new ListingStep.Arm(agenda.signal))
                    .part(new GateSplitter.GatePart(cell, knownMapOf(value))));
      }
      // The checker's cell keeps the half-spaces of each case on the way, even if it forked
      // nothing.
      work.spend(Math.max(0, choices.size() - FREE_DEPTH) / 16);
      CaseSplitter.Continuation step = cases.step(cell, index, position, List.copyOf(choices));
      Agenda next = demand(step.needed(), agenda);
      return step.plan()
          .map(
              part ->
                  new Branch(part.cell(), next, undo.size(), () -> enter(index, part.position())));
    }

    private void enter(int branching, CaseSplitter.Position position) {
      CaseSplitter.Position old = positions.put(branching, position);
      undo.push(
          old == null ? () -> positions.remove(branching) : () -> positions.put(branching, old));
      if (position.arm() >= 0) {
        choices.add(new ArmChoice(branching, position.arm()));
        undo.push(() -> choices.remove(choices.size() - 1));
      }
    }

    /** Splits by the affine maps of some forms, or first asks for those that are missing. */
    private StepPlan<Branch> after(
        List<Affine> forms, Supplier<StepPlan<GateSplitter.GatePart>> split) {
      if (!forms.stream().flatMapToInt(Affine::variables).allMatch(maps::isKnown)) {
        return askFor(forms);
      }
      return split
          .get()
          .map(
              part ->
                  new Branch(
                      part.cell(),
                      agenda.rest,
                      undo.size(),
                      () -> undo.push(maps.assume(agenda.signal, part.map()))));
    }

    private StepPlan<Branch> askFor(List<Affine> forms) {
      return new StepPlan<Branch>()
          .part(new Branch(cell, demand(forms, agenda), undo.size(), () -> {}));
    }
  }
}
