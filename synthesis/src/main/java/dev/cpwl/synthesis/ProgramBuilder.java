package dev.cpwl.synthesis;

import dev.cpwl.check.Checker;
import dev.cpwl.check.Match;
import dev.cpwl.check.Proved;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Method;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.ProgramPart;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.layers.Layout;
import dev.cpwl.synthesis.layers.OsborneBalancing;
import dev.cpwl.synthesis.meshes.Diagonals;
import dev.cpwl.synthesis.partition.OutputRanges;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.partition.Saturation;
import dev.cpwl.synthesis.tree.DomainTests;
import dev.cpwl.synthesis.tree.ValueTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Builds each costly part of a design's program when it is first wanted, and has it checked. */
final class ProgramBuilder {
  /** Only the searches depend on the code that they are for. */
  private record PartRequest(ProgramPart part, Precision precision, Optimize optimize) {}

  private final Definition definition;
  private final Design design;
  private final Supplier<Optional<ListedFunction>> listed;
  private final Settings settings;
  private final Supplier<Checker> proved;
  private final Supplier<Optional<Checker.Passed>> saturation = new Lazy<>(this::findSaturation);
  private final Map<PartRequest, Supplier<Checker.Passed>> known = new ConcurrentHashMap<>();

  ProgramBuilder(Design design, Supplier<Optional<ListedFunction>> listed, Settings settings) {
    this.design = design;
    this.listed = listed;
    this.settings = settings;
    Checker checker =
        FarkasProver.prove(
            Checker.of(
                design.route().match(), design.parts().map(Partition::checked), design.box()),
            settings.budget());
    this.definition = checker.definition();
    this.proved =
        new Lazy<>(
            () ->
                design.parts().map(cases -> checker.on(cases.domain().evidence())).orElse(checker));
  }

  Domain domain() {
    return proved.get().domain();
  }

  Proved prove(Set<ProgramPart> wanted, Precision precision, Optimize optimize) {
    List<Checker.Passed> passed =
        wanted.stream()
            .sorted()
            .map(
                part ->
                    part == ProgramPart.VALUE_TREE || part == ProgramPart.DOMAIN_TEST
                        ? new PartRequest(part, precision, optimize)
                        : new PartRequest(part, Precision.DOUBLE, Optimize.SPEED))
            .map(key -> known.computeIfAbsent(key, unseen -> new Lazy<>(() -> build(key))).get())
            .toList();
    List<Checker.Passed> all = new ArrayList<>(passed);
    if (wanted.contains(ProgramPart.CIRCUIT) || wanted.contains(ProgramPart.VALUE_TREE)) {
      saturation.get().ifPresent(all::add);
    }
    return proved.get().program(all, design.layout().widths());
  }

  /** The source's own clamps need no search, so only a function with cases can have any more. */
  private Optional<Checker.Passed> findSaturation() {
    Budget budget = settings.budget();
    return design
        .listed()
        .filter(any -> !definition.graph().branchings().isEmpty())
        .map(ListedFunction::partition)
        .flatMap(
            found ->
                Saturation.of(found, budget)
                    .map(
                        own ->
                            proved
                                .get()
                                .saturation(own.limits(), own.overshoot(), found.checked())))
        .map(claims -> FarkasProver.prove(claims, budget));
  }

  private Checker.Passed build(PartRequest key) {
    Budget budget = settings.budget();
    Checker checker = proved.get();
    return switch (key.part) {
      case CIRCUIT -> {
        if (settings.method() == Method.PAPER) {
          requireBuildable();
        }
        Match match = design.selecting().get().match();
        yield checker.circuit(match, TableKnots.restore(match.circuit(), definition.graph()));
      }
      case NETWORK -> {
        requireBuildable();
        Layout.Built built = OsborneBalancing.of(design.layout().build(budget), budget);
        yield checker.network(
            built.network(), built.derivation(), Diagonals.ofAll(design.route().match().circuit()));
      }
      case VALUE_TREE ->
          partition()
              .map(found -> checker.treeGoal(found.checked()))
              .flatMap(
                  goal ->
                      ValueTrees.of(goal, definition.graph(), key.precision, key.optimize, budget))
              .map(checker::tree)
              .orElseGet(checker::noTree);
      case DOMAIN_TEST ->
          checker.domainTest(
              DomainTests.of(
                  definition, checker.domain().polyhedra(), key.precision, key.optimize, budget));
      case RANGES ->
          partition()
              .map(
                  found ->
                      FarkasProver.prove(
                          checker.ranges(OutputRanges.of(found, budget), found.checked()), budget))
              .orElseGet(checker::ranges);
    };
  }

  /** The pieces, if they are quick to list. A partial function's must be those of its domain. */
  private Optional<Partition> partition() {
    return (design.parts().isPresent() ? design.listed() : listed.get())
        .map(ListedFunction::partition);
  }

  private void requireBuildable() {
    long neurons = design.layout().hiddenNeurons();
    if (neurons > settings.maxNeurons()) {
      String raise = "raise the limit with --max-neurons N";
      throw new CpwlException(
          Diagnostic.error(
                  Code.SIZE_LIMIT,
                  definition.signature().span(),
                  "the network has "
                      + neurons
                      + " hidden neurons, more than the limit of "
                      + settings.maxNeurons())
              .withRemedy(
                  settings.method() == Method.PAPER
                      ? "use --method optimized, or " + raise
                      : raise));
    }
  }
}
