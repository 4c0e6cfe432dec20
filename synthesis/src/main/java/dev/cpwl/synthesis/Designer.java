package dev.cpwl.synthesis;

import dev.cpwl.check.Match;
import dev.cpwl.check.Subject;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Method;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.jumps.Refusal;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.layers.DepthLimit;
import dev.cpwl.synthesis.layers.Layout;
import dev.cpwl.synthesis.layers.SizeBound;
import dev.cpwl.synthesis.meshes.GridLayout;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.partition.Partitioner;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.pieces.Problem;
import dev.cpwl.synthesis.routes.ErrorGrowth;
import dev.cpwl.synthesis.routes.NestedRoute;
import dev.cpwl.synthesis.routes.PieceRoutes;
import dev.cpwl.synthesis.routes.Route;
import dev.cpwl.synthesis.warnings.Warnings;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Chooses the route to a function's network: node by node, from a list of its pieces, or both, in
 * which case the smaller network is kept.
 */
final class Designer {
  /** A lattice form is sought for a nested expression of up to this many pieces, however small. */
  private static final int RIVAL_PIECES = 400;

  /** For statistics and trees, up to this many pieces are listed, or two for each neuron. */
  private static final int QUICK_PIECES = 1000;

  /** The theorems allow this many layers to any function with more than those few pieces. */
  private static final int FEW_LAYERS = 10;

  /**
   * Plain cases on a domain with more half-spaces are taken as a block, which leaves out those on
   * inputs that the cases do not read.
   */
  private static final int FEW_HALF_SPACES = 200;

  /** Any function of two inputs has a network of this many layers. */
  private static final int PLANE_LAYERS = 3;

  private final Subject subject;
  private final Graph graph;
  private final Settings settings;
  private final Budget budget;
  private final PieceLimit limit;

  /**
   * The limit that an optional listing has exceeded, or else 0. It is not tried again near that.
   */
  private int exceededPieces;

  Designer(Definition definition, Settings settings) {
    this.subject = subjectOf(definition, settings.budget());
    this.graph = subject.definition().graph();
    this.settings = settings;
    this.budget = settings.budget();
    this.limit = PieceLimit.required(settings.maxPieces());
  }

  /** A function whose declared domain is checked, with a box around that domain. */
  static Subject subjectOf(Definition definition, Budget budget) {
    return Domains.subjectOf(definition, budget);
  }

  /**
   * The network for the chosen method.
   *
   * @throws Refusal if the function has a gap or a jump
   * @throws PieceLimit.Exceeded if it has to be listed, and has too many pieces
   */
  Design design() {
    Design design =
        settings.method() == Method.PAPER
            ? listed(limit, ListedDesigner::paper)
            : flattened(smallest());
    Signature signature = subject.definition().signature();
    settings
        .maxLayers()
        .ifPresent(most -> DepthLimit.require(design.layout(), most, settings.method(), signature));
    return design;
  }

  /**
   * The construction with two hidden layers needs affine maps that meet exactly, on a convex
   * domain. A function of two inputs may have neither. Its proved circuit has both, so that is
   * listed in its place.
   */
  private Design flattened(Design design) {
    int layers = design.layout().layers();
    Optional<SizeBound> wanted =
        design
            .listed()
            .filter(listed -> listed.partition().dimension() == 2 && layers > PLANE_LAYERS)
            .map(listed -> ListedDesigner.sizeBound(listed, settings));
    if (wanted.isEmpty() || layers <= wanted.get().layers()) {
      return design;
    }
    SizeBound sizeBound = wanted.get();
    Settings flat = settings.withMaxLayers(OptionalInt.of(PLANE_LAYERS));
    try {
      Match own = design.route().match();
      Design shallow =
          new Designer(own.asFunction(design.box()), flat).listed(limit, ListedDesigner::smallest);
      Match twin = FarkasProver.prove(own.through(design.box(), shallow.route().match()), budget);
      Route route =
          new Route(
              "two hidden layers", twin, design.route().repairs(), OptionalInt.of(PLANE_LAYERS));
      Layout layout = layout(route, design.box(), sizeBound);
      return sizeBound.order().compare(layout, design.layout()) < 0
          ? new Design(
              route,
              layout,
              design.selecting(),
              design.parts(),
              design.box(),
              design.listed(),
              List.of(),
              design.warnings())
          : design;
    } catch (PieceLimit.Exceeded e) {
      return design;
    }
  }

  private Design smallest() {
    boolean plainCases =
        graph.branchings().size() == 1 && graph.nodes().stream().allMatch(Pick.class::isInstance);
    if ((graph.partial().isPresent() && !hasMereDomain())
        || (plainCases
            && (subject.definition().halfSpaces().size() <= FEW_HALF_SPACES
                || readsEveryInput()))) {
      return listed(limit, ListedDesigner::smallest);
    }
    Design nested;
    try {
      nested = nested();
    } catch (Refusal alone) {
      // A block may be at fault only where it is not reached, so the whole function decides.
      try {
        return listed(limit, ListedDesigner::smallest);
      } catch (PieceLimit.Exceeded e) {
        throw alone;
      }
    }
    boolean shallowEnough = userBound().admits(nested.layout());
    if (shallowEnough && (isTable(nested.route().match().circuit()) || hasGrid())) {
      return nested;
    }
    PieceLimit pieces = !shallowEnough && graph.inputs() <= 2 ? limit : rivalLimit(nested.layout());
    try {
      return listed(
          pieces,
          rival ->
              shallowEnough && rival.cannotBeat(nested.layout())
                  ? Optional.of(rival.describing(nested))
                  : rival.smallest().map(listed -> better(nested, listed)));
    } catch (PieceLimit.Exceeded e) {
      exceededPieces = pieces.pieces();
      return nested;
    }
  }

  /** The pieces of a function whose design needed none, if they are quick to list. */
  Optional<ListedFunction> listQuickly(Layout layout) {
    PieceLimit quick = quickLimit(layout);
    return hasGrid() || 2L * exceededPieces > quick.pieces() ? Optional.empty() : list(quick);
  }

  /** The pieces of a function that is known to be continuous, unless they pass a limit. */
  Optional<ListedFunction> list(PieceLimit pieces) {
    try {
      return Optional.of(
          new ListedFunction(Partitioner.exactly(Problem.of(subject, pieces), pieces, budget)));
    } catch (PieceLimit.Exceeded | Refusal e) {
      return Optional.empty();
    }
  }

  private PieceLimit quickLimit(Layout layout) {
    return optionalLimit(Math.max(QUICK_PIECES, 2 * layout.hiddenNeurons()));
  }

  private PieceLimit optionalLimit(long pieces) {
    return PieceLimit.optional((int) Math.min(settings.maxPieces(), pieces));
  }

  private boolean hasGrid() {
    return graph.nodes().stream().anyMatch(Grid.class::isInstance);
  }

  /** Whether a partial function's cases read only inputs, and all give the same values. */
  @SuppressWarnings("ReferenceEquality") // the graph's own object, and not an equal one
  private boolean hasMereDomain() {
    Branching cases = graph.partial().orElseThrow();
    return graph.nodes().stream()
            .allMatch(
                node ->
                    !(node instanceof Pick pick)
                        || graph.branchings().get(pick.branching()) != cases
                        || Match.isMereDomain(subject, pick))
        && cases.conditions().stream()
            .flatMap(Condition::forms)
            .flatMapToInt(Affine::variables)
            .allMatch(signal -> signal < graph.inputs());
  }

  /** Whether it is one curve per output of the only input, which listing cannot improve on. */
  private boolean isTable(Circuit circuit) {
    return graph.inputs() == 1
        && graph.branchings().isEmpty()
        && circuit.gates().stream()
            .allMatch(
                gate ->
                    gate instanceof Curve curve
                        && curve.argument().variables().allMatch(signal -> signal == 0))
        && circuit.outputs().stream().allMatch(output -> output.size() <= 1);
  }

  /** Whether no input is left to the domain alone, so that a block would be the whole function. */
  private boolean readsEveryInput() {
    return graph.nodes().stream()
            .flatMap(graph::formsOf)
            .flatMapToInt(Affine::variables)
            .filter(signal -> signal < graph.inputs())
            .distinct()
            .count()
        == graph.inputs();
  }

  private SizeBound userBound() {
    return SizeBound.ofLayers(settings.maxLayers().orElse(Settings.ANY_DEPTH));
  }

  /** Whether the domain is convex, or the cases are shown to fill their hull but for cracks. */
  boolean fillsHull() {
    return graph.partial().isEmpty()
        || Partitioner.solve(Problem.ofDomain(subject, limit), limit, budget, Optional::of)
            .domain()
            .hullDepth()
            .isPresent();
  }

  private Design nested() {
    int layers = userBound().layers();
    NestedRoute.RouteWithWarnings found =
        NestedRoute.of(
            subject,
            block ->
                PieceRoutes.promising(block, () -> layers, layers, budget).stream().findFirst(),
            limit,
            budget);
    Optional<Partition> parts =
        graph
            .partial()
            .map(
                cases ->
                    Partitioner.solve(
                        Problem.ofDomain(subject, limit), limit, budget, Optional::of));
    List<Interval> box = parts.map(domain -> Domains.box(domain)).orElse(subject.box());
    Supplier<Route> selecting =
        found.selects()
            ? found::route
            : Design.selectingOr(
                found.route(),
                () ->
                    Optional.of(
                        NestedRoute.of(
                                subject,
                                block -> PieceRoutes.selecting(block, layers, budget),
                                limit,
                                budget)
                            .route()));
    return new Design(
        found.route(),
        layout(found.route(), box, userBound()),
        selecting,
        parts,
        box,
        Optional.empty(),
        List.of(),
        Stream.of(
                found.warnings().stream(),
                parts.stream().flatMap(domain -> domain.warnings().stream()),
                Warnings.looseTolerance(subject).stream())
            .flatMap(warnings -> warnings)
            .toList());
  }

  private Layout layout(Route route, List<Interval> box, SizeBound sizeBound) {
    budget.advance("laying out neurons", 0);
    return GridLayout.of(route.match().circuit(), box, sizeBound, budget);
  }

  /**
   * The limit on a listing whose lattice form is to compete with a network that was found node by
   * node. It is higher if that network may be deeper than the theorems allow.
   */
  private PieceLimit rivalLimit(Layout layout) {
    long neurons = layout.hiddenNeurons();
    if (layout.layers() > FEW_LAYERS) {
      return quickLimit(layout);
    }
    long pieces =
        graph.inputs() == 1 ? 2 * neurons : neurons / ListedDesigner.PAPER_NEURONS_PER_MEMBER + 1;
    return optionalLimit(Math.max(RIVAL_PIECES, pieces));
  }

  /**
   * The better of the design by nodes and the one from the pieces, with all that the listing has
   * shown. The listing may have found a gap instead, since a boundary that a block fills by
   * continuity can be a full-dimensional set of the function's inputs.
   */
  private Design better(Design nested, Design listed) {
    SizeBound sizeBound = ListedDesigner.sizeBound(listed.listed().orElseThrow(), settings);
    boolean fits =
        (settings.maxLayers().isPresent() || sizeBound.admits(nested.layout()))
            && listed.box().equals(nested.box());
    Layout own = fits ? nested.layout() : layout(nested.route(), listed.box(), sizeBound);
    boolean smaller = sizeBound.order().compare(listed.layout(), own) < 0;
    return new Design(
        smaller ? listed.route() : nested.route(),
        smaller ? listed.layout() : own,
        new Lazy<>(() -> forCode(nested.selecting().get(), listed)),
        listed.parts(),
        listed.box(),
        listed.listed(),
        smaller ? listed.largestTerms() : List.of(),
        listed.warnings());
  }

  /** The source's own expression, unless its pieces give one that is quicker or rounds better. */
  private Route forCode(Route own, Design listed) {
    Partition partition = listed.listed().orElseThrow().partition();
    if (graph.inputs() > 1
        && graph.nodes().stream().anyMatch(node -> node instanceof Curve || node instanceof Grid)) {
      return own; // Only a table itself gives its values bit for bit.
    }
    boolean fromPieces =
        graph.inputs() == 1
            || (partition.pieces().size() <= ListedDesigner.FEW_MAPS
                && !ErrorGrowth.isSmall(own.match().circuit(), partition, budget))
            || (listed.route().selects()
                && listed.route().operations() < own.operations()
                && listed.selecting().get().operations() < own.operations());
    return fromPieces ? listed.selecting().get() : own;
  }

  private Design listed(PieceLimit pieces, Function<ListedDesigner, Optional<Design>> search) {
    return Partitioner.solve(
        Problem.of(subject, pieces),
        pieces,
        budget,
        partition -> search.apply(new ListedDesigner(partition, settings)));
  }
}
