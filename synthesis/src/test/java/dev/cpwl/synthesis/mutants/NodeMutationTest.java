package dev.cpwl.synthesis.mutants;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.check.Match;
import dev.cpwl.check.Pieces;
import dev.cpwl.check.Rejection;
import dev.cpwl.check.Scope;
import dev.cpwl.check.Subject;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.synthesis.Programs;
import dev.cpwl.synthesis.evidence.CircuitProver;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.partition.Partitioner;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.pieces.Problem;
import dev.cpwl.synthesis.routes.PieceRoutes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Spoils the parts of a function that is proved node by node. */
class NodeMutationTest {
  private static final PieceLimit LIMIT = PieceLimit.required(1000);

  /** Each jumps by a little, which what reads it then magnifies. */
  private static final List<String> BODIES =
      List.of(
          "return 3 step(x - y) + abs(step(y));",
          "return interpolate(step(x + y), [-1, 0, 2], [0, 5, 4]) - max(step(x), 2 step(y));",
          "return [step(4 step(x) - y), grid(step(x), [0, 1], step(y), [0, 2], [[0, 1], [7, 2]])];",
          "domain -2 <= [x, y] <= 2; return piecewise { abs(x) <= 3 -> step(2 max(x, y)) };");

  /** The error of the whole must follow from those of the blocks, however large they are. */
  @Test
  void blocks() {
    Tally tally = new Tally("blocks");
    for (String body : BODIES) {
      Subject subject = subject(body);
      List<Probes.Probe> probes = Probes.of(subject.definition());
      List<Partition> partitions = partitions(subject);
      List<Match> blocks = partitions.stream().map(NodeMutationTest::match).toList();
      assertThat(Probes.refute(Match.ofNodes(subject, blocks), probes)).isEmpty();
      for (int i = 0; i < blocks.size(); i++) {
        int block = i;
        for (Circuit mutant : Mutants.of(blocks.get(block).circuit()).toList()) {
          tally.add(
              body + " with " + mutant,
              () ->
                  CircuitProver.match(partitions.get(block).checked(), mutant, 2, Budget.UNLIMITED)
                      .map(own -> Match.ofNodes(subject, Mutants.replaced(blocks, block, own))),
              match -> Probes.refute(match, probes));
        }
      }
      List<Match> foreign =
          partitions(subject(body)).stream().map(NodeMutationTest::match).toList();
      Mutants.changed(blocks, block -> Stream.concat(blocks.stream(), foreign.stream()))
          .forEach(
              others ->
                  assertThat(Tally.verdict(() -> Optional.of(Match.ofNodes(subject, others))))
                      .isEmpty());
    }
    tally.close(80);
  }

  @Test
  void aBlockSharesOnlyARangeThatHoldsItsValues() {
    Subject subject = subject("domain -1 <= [x, y] <= 1; return step(x) + y;");
    Pieces block = partitions(subject).get(0).checked();
    Interval tight = Interval.of(BigFraction.ZERO, BigFraction.of(5, 4));
    Interval narrow = Interval.of(BigFraction.ZERO, BigFraction.of(5, 4).subtract(Mutants.TINY));

    assertThatThrownBy(() -> Subjects.proved(subject.ranges().narrowed(block, List.of(narrow))))
        .isInstanceOf(Rejection.class);
    assertThat(Subjects.proved(subject.ranges().narrowed(block, List.of(tight))).of(2))
        .isEqualTo(tight);
  }

  /** A function may be listed in fewer coordinates only if they tell all that it reads. */
  @Test
  void coordinates() {
    Tally tally = new Tally("coordinates");
    Affine x = Affine.ofVariable(0);
    Affine y = Affine.ofVariable(1);
    Map<String, List<Affine>> spans =
        Map.of(
            "return max(x - 2y, 1, 4y - 2x);", List.of(x.minus(y).minus(y)),
            "return piecewise { x + y <= 1 -> 2; otherwise -> x + y + 1 };", List.of(x.plus(y)),
            "domain y <= x; return abs(y);", List.of(y),
            "return min(x, y) + abs(x);", List.of(x, y));
    spans.forEach(
        (body, rows) -> {
          Subject subject = subject(body);
          List<Probes.Probe> probes = Probes.of(subject.definition());
          assertThat(Probes.refute(within(subject, rows).orElseThrow(), probes)).isEmpty();
          Mutants.changed(rows, row -> Stream.concat(Mutants.of(row), Stream.of(x, y, row.plus(x))))
              .filter(others -> !others.isEmpty() && others.stream().noneMatch(Affine::isConstant))
              .forEach(
                  others ->
                      tally.add(
                          body + " in " + others,
                          () -> within(subject, others),
                          match -> Probes.refute(match, probes)));
        });
    tally.close(30);
  }

  private static Optional<Match> within(Subject subject, List<Affine> rows) {
    return Scope.of(subject).within(rows).map(scope -> match(partition(scope)));
  }

  private static Subject subject(String body) {
    return Subjects.of(
        Programs.parse(
            "function f(x, y) { tolerance 0.5; "
                + body
                + " } private function step(u) = piecewise { u <= 0 -> 0; otherwise -> u + 0.25 };"));
  }

  /** A block for each pick, as a function of the signals that it reads. */
  private static List<Partition> partitions(Subject subject) {
    Graph graph = subject.definition().graph();
    return IntStream.range(graph.inputs(), graph.signals())
        .filter(signal -> graph.node(signal) instanceof Pick)
        .mapToObj(
            signal -> {
              IntStream read = graph.formsOf(graph.node(signal)).flatMapToInt(Affine::variables);
              return partition(
                  Scope.ofBlock(
                      subject.ranges(), List.of(signal), read.distinct().boxed().toList()));
            })
        .toList();
  }

  private static Partition partition(Scope scope) {
    Problem problem = new Problem(scope, scope.subject().definition().tolerance());
    return Partitioner.exactly(problem, LIMIT, Budget.UNLIMITED);
  }

  private static Match match(Partition partition) {
    return PieceRoutes.selecting(new ListedFunction(partition), Integer.MAX_VALUE, Budget.UNLIMITED)
        .orElseThrow()
        .match();
  }
}
