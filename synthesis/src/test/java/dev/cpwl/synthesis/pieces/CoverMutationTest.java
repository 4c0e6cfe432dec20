package dev.cpwl.synthesis.pieces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.check.Cases;
import dev.cpwl.check.Checker;
import dev.cpwl.check.Match;
import dev.cpwl.check.PartialDomain;
import dev.cpwl.check.Rejection;
import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.cover.Patch;
import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.domain.CoverSearch;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.mutants.Mutants;
import dev.cpwl.synthesis.mutants.Tally;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.partition.Partitioner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Hands the checker evidence about cracks and redundant cases that was made for another claim. */
class CoverMutationTest {
  @Test
  void domains() {
    for (String second :
        List.of("1.0004 <= x <= 2 and 0 <= y <= 1", "1.0004 <= x <= 2 and 0 <= y <= 3")) {
      String cases =
          "return piecewise { 0 <= [x, y] <= 1 -> y; "
              + second
              + " -> y; otherwise -> undefined };";
      Partition own = partition("cracks 1e-3; " + cases);
      Checker checker = checker(own);
      PartialDomain honest = own.domain().evidence();
      assertThat(checker.on(honest).domain().regions()).hasSameSizeAs(honest.regions());
      PartialDomain.CoreNeighbourhood first = honest.regions().get(0);
      Stream.of(
              partition("cracks 1e-2; " + cases).domain().evidence(),
              new PartialDomain(honest.hull(), List.of()),
              new PartialDomain(Optional.empty(), List.of(first)),
              new PartialDomain(
                  honest.hull(),
                  List.of(new PartialDomain.CoreNeighbourhood(1, first.near(), first.holds()))),
              new PartialDomain(
                  honest.hull(),
                  List.of(
                      new PartialDomain.CoreNeighbourhood(first.core(), first.near(), List.of()))),
              withWiderRims(honest, own))
          .forEach(
              mutant -> assertThatThrownBy(() -> checker.on(mutant)).isInstanceOf(Rejection.class));
      assertThatThrownBy(checker::domain).isInstanceOf(Rejection.class);
    }
  }

  /** Each region truly lies round its core, but too far out. */
  private static PartialDomain withWiderRims(PartialDomain honest, Partition own) {
    List<PartialDomain.CoreNeighbourhood> regions = new ArrayList<>();
    for (PartialDomain.CoreNeighbourhood region : honest.regions()) {
      Cell core = region.near().sources().get(0);
      double[] offsets =
          core.halfSpaces().stream().mapToDouble(side -> side.offset() + 8e-4).toArray();
      Patch patch = Patch.enlargement(core, new FarkasProver(core).estimateCentre(), offsets);
      List<Farkas> plain = Collections.nCopies(offsets.length, Farkas.NONE);
      Cover cover = new Cover(Optional.empty(), List.of(new Cover.Within(0, plain)));
      Proximity near =
          Proximity.of(
              patch.cell(),
              List.of(patch),
              cover,
              own.problem().scope().widths(),
              Budget.UNLIMITED);
      regions.add(new PartialDomain.CoreNeighbourhood(region.core(), near, plain));
    }
    return new PartialDomain(honest.hull(), regions);
  }

  private static Partition partition(String body) {
    PieceLimit limit = PieceLimit.required(100);
    return Partitioner.exactly(Problem.of(Evidence.parse(body), limit), limit, Budget.UNLIMITED);
  }

  private static Checker checker(Partition partition) {
    Match match =
        partition.match(new Circuit(2, List.of(), List.of(Affine.ofVariable(1)))).orElseThrow();
    return FarkasProver.prove(
        Checker.of(match, Optional.of(partition.checked()), List.of(Interval.ALL, Interval.ALL)),
        Budget.UNLIMITED);
  }

  /** The cover that makes one function's first case redundant is tried on each of its mutants. */
  @Test
  void droppedCases() {
    Tally tally = new Tally("dropped cases");
    Definition honest =
        Evidence.parse(
            "return piecewise { x == 0 -> y; x <= 0 and y <= 1 -> x + y; x >= 0 -> y; otherwise -> 1 };");
    Cases cases = Evidence.of(honest).cases(honest);
    List<Integer> others = IntStream.range(1, cases.list().size()).boxed().toList();
    Cover cover =
        CoverSearch.of(
                cases.list().get(0).cell(),
                others.stream().map(i -> cases.agreement(0, i)).toList(),
                Budget.UNLIMITED)
            .orElseThrow();
    List<Cases.Redundancy> proof = List.of(new Cases.Redundancy(0, others, cover));
    assertThat(cases.without(proof).list()).hasSameSizeAs(others);
    assertThatThrownBy(
            () ->
                cases.without(
                    List.of(new Cases.Redundancy(0, Collections.nCopies(others.size(), 0), cover))))
        .isInstanceOf(Rejection.class);
    Mutants.of(honest)
        .forEach(
            function ->
                tally.add(
                    function.graph(),
                    () ->
                        Optional.of(
                            Evidence.of(function)
                                .cases(function)
                                .without(proof)
                                .covered(List.of())),
                    new Guarantee(function)::refute));
    tally.close(10);
  }
}
