package dev.cpwl.check;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.circuits.EqualCurves;
import dev.cpwl.check.circuits.SourceBounds;
import dev.cpwl.check.layers.Derivation;
import dev.cpwl.check.layers.LayerCheck;
import dev.cpwl.check.meshes.GridCheck;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.check.trees.DomainTestCheck;
import dev.cpwl.check.trees.TreeGoal;
import dev.cpwl.check.trees.ValueTreeCheck;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.DomainTest;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.ProgramPart;
import dev.cpwl.model.ir.ValueTree;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Checks the parts of one function's program, each when it is wanted, and puts those that have
 * passed together. Every method throws {@link Rejection} if its part is not shown to be right.
 */
public final class Checker {
  /** A part that has passed. */
  public static final class Passed {
    private final Checker checker;
    private final Consumer<Draft> entry;

    private Passed(Checker checker, Consumer<Draft> entry) {
      this.checker = checker;
      this.entry = entry;
    }

    private Passed(Checker checker, ProgramPart part, Consumer<Draft> entry) {
      this(checker, entry.andThen(draft -> draft.sought.add(part)));
    }
  }

  private static final class Draft {
    final Set<ProgramPart> sought = EnumSet.noneOf(ProgramPart.class);
    List<Interval> limits = List.of();
    double overshoot;
    double error;
    double crackBound;
    ValueTree.Accuracy accuracy = ValueTree.Accuracy.EXACT;
    Optional<Circuit> circuit = Optional.empty();
    Optional<Network> network = Optional.empty();
    Optional<ValueTree> tree = Optional.empty();
    Optional<DomainTest> test = Optional.empty();
    Optional<List<Interval>> ranges = Optional.empty();
  }

  private final Subject subject;
  private final Match match;
  private final Optional<Pieces> parts;
  private final List<Interval> box;
  private final Object seal = new Object();

  /** Empty until a partial function's is proved. */
  private final Optional<Domain> domain;

  /** How far a point of a partial function's domain may be from its cases. */
  private final double rim;

  /**
   * A checker for the circuit that the network is for.
   *
   * @param parts the pieces that make up the domain, if the function is partial
   * @param box an interval for each input, which is claimed to hold the domain
   */
  public static Obligations<Checker> of(Match match, Optional<Pieces> parts, List<Interval> box) {
    List<Interval> given = List.copyOf(box);
    Checker checker = new Checker(match, parts, given, new PartialDomain.Shown(List.of(), 0));
    require(parts.isPresent() || given.equals(checker.subject.box()), "the domain leaves its box");
    return parts
        .map(pieces -> pieces.lieIn(given))
        .orElseGet(Obligations.Builder::new)
        .toProve(checker);
  }

  private Checker(
      Match match, Optional<Pieces> parts, List<Interval> box, PartialDomain.Shown shown) {
    this.subject = match.scope.subject;
    this.match = match;
    this.parts = parts;
    this.box = box;
    require(
        parts
            .map(pieces -> pieces.scope.subject == subject && pieces.scope.isDomain())
            .orElse(subject.definition().graph().partial().isEmpty()),
        "the domain is not the function's");
    requireWhole(match);

    Set<Affine> declared = Set.copyOf(subject.definition().halfSpaces());
    List<List<Affine>> regions =
        shown.parts().stream()
            .map(part -> part.stream().filter(side -> !declared.contains(side)).toList())
            .toList();
    this.rim = shown.distance();
    this.domain =
        Optional.of(new Domain(subject.declared(), regions, subject.narrowed(box)))
            .filter(own -> parts.isEmpty() || !regions.isEmpty());
  }

  /** The checker for a partial function with its domain, which each of its programs needs. */
  public Checker on(PartialDomain evidence) {
    Pieces pieces = parts.orElseThrow(() -> new Rejection("the domain is not the function's"));
    return new Checker(match, parts, box, evidence.check(pieces));
  }

  private void requireWhole(Match found) {
    require(
        found.scope.subject == subject && found.scope.isWhole(), "a circuit is not the function's");
    require(found.error() <= subject.tolerance(), "an error is over the tolerance");
    found.pieces.ifPresent(this::requireWhole);
  }

  /** Two listings may forgive different cracks, so a partial function has only one. */
  private void requireWhole(Pieces pieces) {
    require(
        pieces.scope.subject == subject && pieces.scope.isWhole() && parts.orElse(pieces) == pieces,
        "some pieces are not the function's");
  }

  /**
   * The function that each part must be right for. Unlike the declared one's, its domain is not
   * flat.
   */
  public Definition definition() {
    return subject.definition();
  }

  public Domain domain() {
    return domain.orElseThrow(() -> new Rejection("the domain is not proved"));
  }

  /**
   * A circuit for code, which need not be the network's.
   *
   * @param printed the match's circuit, in which curves of a single input may have been replaced by
   *     equal ones
   */
  public Passed circuit(Match found, Circuit printed) {
    requireWhole(found);
    EqualCurves.check(found.circuit(), printed, subject.budget);
    double bounded =
        found
            .pieces
            .or(() -> parts)
            .map(Pieces::crackReach)
            .map(
                reach -> SourceBounds.inCracks(subject.definition().graph(), input -> reach[input]))
            .orElse(0.0);
    return new Passed(
        this,
        ProgramPart.CIRCUIT,
        draft -> {
          draft.circuit = Optional.of(printed);
          draft.error = Math.max(draft.error, found.error());
          draft.crackBound = Math.max(draft.crackBound, Math.max(bounded, found.crackBound(parts)));
        });
  }

  /**
   * Layers for the circuit.
   *
   * @param grids for each of its grid gates in turn, the ReLUs that stand for it
   */
  public Passed network(Network network, Derivation derivation, List<Circuit> grids) {
    Circuit plain = GridCheck.expand(match.circuit(), grids, subject.budget);
    LayerCheck.check(plain, box, network, derivation, subject.budget);
    return new Passed(this, ProgramPart.NETWORK, draft -> draft.network = Optional.of(network));
  }

  /** What a tree for the values on some pieces has to compute. */
  public TreeGoal treeGoal(Pieces pieces) {
    requireWhole(pieces);
    int inputs = subject.definition().graph().inputs();
    List<Pieces.Piece> regions =
        pieces.scope.basis.isIdentity()
            ? pieces.list()
            : pieces.liftedRegions().stream()
                .map(
                    own -> new Pieces.Piece(Cell.space(inputs).cutBy(own.halfSpaces()), own.maps()))
                .toList();
    List<Affine> slab = subject.aroundFixedInputs();
    if (!slab.isEmpty()) {
      regions =
          regions.stream()
              .map(own -> new Pieces.Piece(own.cell().cutBy(slab), own.maps()))
              .toList();
    }
    double[] reach =
        parts.isPresent() && domain.isPresent() ? pieces.reach(rim) : pieces.crackReach();
    return new TreeGoal(
        seal, regions, subject.tolerance(), reach, parts.isPresent(), subject.budget);
  }

  /** A tree that has met one of this checker's goals. */
  public Passed tree(ValueTreeCheck.Result checked) {
    require(checked.goal().hasSeal(seal), "a tree is another function's");
    ValueTree tree = checked.tree();
    double bounded = SourceBounds.inCracks(subject.definition().graph(), checked.goal()::reach);
    ValueTree.Accuracy accuracy = checked.accuracy().max(new ValueTree.Accuracy(0, 0, bounded));
    return new Passed(
        this,
        ProgramPart.VALUE_TREE,
        draft -> {
          draft.tree = Optional.of(tree);
          draft.accuracy = accuracy;
        });
  }

  /** Records that a tree was sought, and none found. */
  public Passed noTree() {
    return new Passed(this, ProgramPart.VALUE_TREE, draft -> {});
  }

  /** A test that was checked against the domain's {@link Domain#polyhedra}. */
  public Passed domainTest(DomainTestCheck.Result checked) {
    require(
        checked.isFor(definition().halfSpaces(), domain().polyhedra()),
        "a domain test is another function's");
    DomainTest wide = checked.test();
    List<Affine> first = new ArrayList<>(wide.halfSpaces());
    Set<Affine> tested = Set.copyOf(definition().halfSpaces());
    subject.declared().stream().filter(side -> !tested.contains(side)).forEach(first::add);
    DomainTest test = new DomainTest(wide.walk(), first, wide.root());

    return new Passed(this, ProgramPart.DOMAIN_TEST, draft -> draft.test = Optional.of(test));
  }

  /** An interval for each output, by interval arithmetic. */
  public Passed ranges() {
    Graph graph = subject.definition().graph();
    List<Interval> signals = Ranges.of(graph, box);
    return ranges(
        graph.outputs().stream().map(output -> Interval.of(output, signals::get)).toList());
  }

  /** An interval for each output, which holds its values on all of some pieces. */
  public Obligations<Passed> ranges(List<Interval> ranges, Pieces pieces) {
    requireWhole(pieces);
    List<Interval> given = List.copyOf(ranges);
    return pieces.stayIn(given).toProve(ranges(given));
  }

  private Passed ranges(List<Interval> ranges) {
    return new Passed(this, ProgramPart.RANGES, draft -> draft.ranges = Optional.of(ranges));
  }

  /**
   * An interval for each output, to which the circuit's and the tree's results are clamped, before
   * the bounds that the source ends with. Where a clamp moves a result c away from the function's
   * value f, it stops at an end that f has passed. So the error is at most the larger of |c - f|
   * and the overshoot.
   *
   * @param overshoot how far the values on some pieces may lie outside the intervals
   */
  public Obligations<Passed> saturation(List<Interval> limits, double overshoot, Pieces pieces) {
    requireWhole(pieces);
    List<Interval> given = List.copyOf(limits);
    require(overshoot >= 0 && overshoot <= subject.tolerance(), "an error is over the tolerance");
    BigFraction most = BigFraction.from(overshoot);
    Interval margin = Interval.of(most.negate(), most);
    return pieces
        .stayIn(given.stream().map(margin::plus).toList())
        .toProve(
            new Passed(
                this,
                draft -> {
                  draft.limits = given;
                  draft.overshoot = overshoot;
                }));
  }

  /** The program of some parts. The widths are only reported, unless the network is among them. */
  public Proved program(List<Passed> checked, List<Integer> reported) {
    List<Passed> passed = List.copyOf(checked);
    List<Integer> widths = List.copyOf(reported);
    require(
        widths.size() >= 2
            && widths.get(0) == match.circuit().inputs()
            && widths.get(widths.size() - 1) == match.circuit().outputs().size()
            && widths.stream().allMatch(width -> width >= 0),
        "the layers' widths are not those of a network for the function");
    Draft draft = new Draft();
    draft.error = match.error();
    draft.crackBound = match.crackBound(parts);
    for (Passed one : passed) {
      require(one.checker == this, "a part is another function's");
      one.entry.accept(draft);
    }
    return new Proved(
        new Program(
            subject.definition(),
            domain(),
            Math.max(draft.error, draft.overshoot),
            Math.max(draft.crackBound, draft.overshoot),
            draft.accuracy.max(new ValueTree.Accuracy(draft.overshoot, 0, draft.overshoot)),
            draft.network.map(Network::layerWidths).orElse(widths),
            draft.sought,
            draft.circuit,
            draft.network,
            draft.tree,
            SourceBounds.of(subject.definition().graph(), draft.circuit).after(draft.limits),
            draft.test,
            draft.ranges));
  }
}
