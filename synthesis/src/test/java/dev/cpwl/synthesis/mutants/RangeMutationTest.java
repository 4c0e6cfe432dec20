package dev.cpwl.synthesis.mutants;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.check.Checker;
import dev.cpwl.check.Match;
import dev.cpwl.check.Pieces;
import dev.cpwl.check.Rejection;
import dev.cpwl.check.Subject;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.Programs;
import dev.cpwl.synthesis.evidence.CircuitProver;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.routes.PieceRoutes;
import dev.cpwl.synthesis.routes.Route;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Moves the ends of the boxes and ranges that are claimed, and mixes up proved parts. */
class RangeMutationTest {
  private static final List<String> BODIES =
      List.of(
          "domain -3 <= [x, y] <= 2; return [abs(x) - y, clamp(x + y, -1, 2)];",
          "domain x >= 0 and y >= x - 1 and x + y <= 3; return [max(x, y), min(x, 1) - y];",
          "return [relu(x), min(x, y, 2), interpolate(y, [-1, 0, 2], [1, -2, 3]), x - y];",
          "return piecewise { -2 <= x <= 0 and -1 <= y <= 1 -> y; 0 <= x <= y + 2 and -1 <= y <= 1"
              + " -> x + y; otherwise -> undefined };");

  /** A function that is listed and proved. */
  private record Listed(Subject subject, Partition partition, Match match) {
    static Listed of(String body) {
      Definition function = Programs.parse("function f(x, y) { " + body + " }");
      Subject subject = Subjects.of(function);
      Partition partition = Subjects.partition(subject);
      Route route =
          PieceRoutes.selecting(new ListedFunction(partition), Integer.MAX_VALUE, Budget.UNLIMITED)
              .orElseThrow();
      return new Listed(subject, partition, route.match());
    }

    Optional<Pieces> parts() {
      return Optional.of(partition.checked()).filter(pieces -> partition.isPartial());
    }

    Checker checker() {
      return checker(subject.box());
    }

    Checker checker(List<Interval> box) {
      Checker checker = Subjects.proved(Checker.of(match, parts(), box));
      return partition.isPartial() ? checker.on(partition.domain().evidence()) : checker;
    }
  }

  @Test
  void rangesAndBoxes() {
    Tally tally = new Tally("ranges and boxes");
    for (String body : BODIES) {
      Listed listed = Listed.of(body);
      Definition function = listed.subject.definition();
      List<Probes.Probe> defined =
          Probes.of(function).stream().filter(probe -> probe.value().isPresent()).toList();
      List<List<BigFraction>> points = defined.stream().map(Probes.Probe::point).toList();
      List<List<BigFraction>> values =
          defined.stream().map(probe -> probe.value().orElseThrow()).toList();
      Checker checker = listed.checker();
      assertThat(outside(rangesOf(function, checker, checker.ranges()), values)).isEmpty();
      Pieces pieces = listed.partition.checked();
      for (List<Interval> mutant : around(hull(values))) {
        tally.add(
            body + " in " + mutant,
            () ->
                Optional.of(
                    rangesOf(function, checker, Subjects.proved(checker.ranges(mutant, pieces)))),
            ranges -> outside(ranges, values));
      }
      for (List<Interval> mutant : around(hull(points))) {
        tally.add(
            body + " on " + mutant,
            () -> Optional.of(listed.checker(mutant).domain().box()),
            box -> outside(box, points));
        tally.add(
            body + " declared on " + mutant,
            () ->
                Optional.of(Subjects.proved(Subject.of(function, mutant, Budget.UNLIMITED)).box()),
            box -> outside(box, points));
      }
    }
    tally.close(100);
  }

  /** Interval arithmetic takes no evidence, so it is the function that is spoilt. */
  @Test
  void intervalArithmeticHoldsEveryValue() {
    Definition honest =
        Programs.parse(
            "function f(x, y) { domain -3 <= [x, y] <= 2; return [abs(x - y), max(x, -x + y),"
                + " interpolate(min(x, y), [-1, 0, 3], [1, -2, 3]) - relu(x)]; }");
    for (Definition function : Mutants.of(honest).toList()) {
      Subject subject = Subjects.of(function);
      Checker checker =
          Subjects.proved(
              Checker.of(Match.ofNodes(subject, List.of()), Optional.empty(), subject.box()));
      List<List<BigFraction>> values =
          Probes.of(function).stream().map(probe -> probe.value().orElseThrow()).toList();
      assertThat(outside(rangesOf(function, checker, checker.ranges()), values))
          .as("%s", function)
          .isEmpty();
    }
  }

  @Test
  void thePartsOfTwoProofsDoNotMix() {
    for (String body : BODIES) {
      Listed own = Listed.of(body);
      Listed other = Listed.of(body);
      Checker checker = own.checker();
      List<Interval> any =
          Collections.nCopies(own.subject.definition().graph().outputs().size(), Interval.ALL);
      Optional<Pieces> wrongParts =
          own.parts().isPresent() ? Optional.empty() : Optional.of(own.partition.checked());
      List<Supplier<?>> mixtures =
          List.of(
              () -> checker.circuit(other.match, other.match.circuit()),
              () -> checker.ranges(any, other.partition.checked()),
              () ->
                  checker.program(
                      List.of(other.checker().ranges()), widthsOf(own.subject.definition())),
              () -> Subjects.proved(Checker.of(own.match, wrongParts, own.subject.box())),
              () ->
                  Subjects.proved(
                      Checker.of(own.match, Optional.of(other.partition.checked()), any)));
      mixtures.forEach(mixed -> assertThatThrownBy(mixed::get).isInstanceOf(Rejection.class));
    }
  }

  @Test
  void aBoundOverTheToleranceIsNoProof() {
    Listed listed = Listed.of("tolerance 0.5; return max(x, y);");
    Circuit shifted =
        Match.ofNodes(Listed.of("return max(x + 1, y);").subject, List.of()).circuit();
    Match loose =
        CircuitProver.match(listed.partition.checked(), shifted, 2, Budget.UNLIMITED).orElseThrow();
    assertThatThrownBy(() -> listed.checker().circuit(loose, loose.circuit()))
        .hasMessageContaining("tolerance");
  }

  private static List<Interval> rangesOf(
      Definition function, Checker checker, Checker.Passed part) {
    return checker.program(List.of(part), widthsOf(function)).program().ranges().orElseThrow();
  }

  private static List<Integer> widthsOf(Definition function) {
    return List.of(function.graph().inputs(), function.graph().outputs().size());
  }

  private static List<List<Interval>> around(List<Interval> box) {
    return Stream.concat(Stream.of(box), Mutants.each(box, Mutants::of)).toList();
  }

  /** The least box around some points, with no end where they go far out. */
  private static List<Interval> hull(List<List<BigFraction>> points) {
    Predicate<BigFraction> near = end -> end.abs().compareTo(BigFraction.of(100)) < 0;
    return IntStream.range(0, points.get(0).size())
        .mapToObj(
            i ->
                new Interval(
                    points.stream().map(point -> point.get(i)).reduce(Numbers::min).filter(near),
                    points.stream().map(point -> point.get(i)).reduce(Numbers::max).filter(near)))
        .toList();
  }

  private static Optional<List<BigFraction>> outside(
      List<Interval> box, List<List<BigFraction>> points) {
    List<Affine> halfSpaces =
        IntStream.range(0, box.size())
            .boxed()
            .flatMap(i -> box.get(i).halfSpacesOf(Affine.ofVariable(i)).stream())
            .toList();
    return points.stream().filter(point -> !Probes.isInside(halfSpaces, point)).findFirst();
  }
}
