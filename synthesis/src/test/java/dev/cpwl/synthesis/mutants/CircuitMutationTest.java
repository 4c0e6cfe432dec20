package dev.cpwl.synthesis.mutants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Match;
import dev.cpwl.check.Subject;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.synthesis.Programs;
import dev.cpwl.synthesis.evidence.CircuitProver;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.routes.PaperRoute;
import dev.cpwl.synthesis.routes.PieceRoutes;
import dev.cpwl.synthesis.routes.Route;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Spoils a circuit that is held against pieces. If it passes, the proved bound must be true. */
class CircuitMutationTest {
  private static final String BOX = "domain -3 <= [x, y] <= 3; ";

  private static final List<String> LATTICES =
      List.of(
          "return max(min(x, y), min(1 - x, y + 1), -2);",
          BOX + "return [clamp(max(x, y) + 1, y, 2), min(abs(x), abs(y), 1)];",
          "return piecewise { y >= 0 -> 0; y >= x or y >= -x -> -y; x >= 0 -> y + 2x; x <= 0 -> y - 2x };",
          "tolerance 3; "
              + BOX
              + "return piecewise { x <= 0 -> min(y, 1); y <= 1 -> y + 1; y >= 1 -> 2 };",
          "return piecewise { x <= -1 -> y; y >= x + 2 -> y; y <= -1 and x >= 1 -> y - x; otherwise -> undefined };");

  @Test
  void nestsOfMaxesAndMins() {
    mutate("lattice forms", LATTICES, CircuitMutationTest::selecting, 150);
  }

  @Test
  void theTermsOfAlgorithm1() {
    mutate(
        "Algorithm 1's terms",
        LATTICES.subList(2, 5),
        listed -> PaperRoute.of(listed, 1000, Budget.UNLIMITED).orElseThrow().route(),
        100);
  }

  @Test
  void sumsOfKinks() {
    mutate(
        "sums of kinks",
        List.of(
            "return abs(x) + 2 relu(x + y - 1) - abs(y - 2);",
            BOX + "return [relu(x - y) - 3 relu(x + 2), abs(y) + abs(x + y) + x];",
            "tolerance 6; " + BOX + "return 2 abs(x - y) - abs(y + 1);"),
        CircuitMutationTest::selecting,
        100);
  }

  @Test
  void curves() {
    List<String> bodies =
        List.of(
            "return abs(x - 1) - 2 relu(x + 2) + min(x, 0);",
            "domain -3 <= x <= 2; return [clamp(x, -1, 1), abs(abs(x) - 1)];",
            "tolerance 3; return piecewise { x <= 0 -> -x; x <= 2 -> 1 + x; otherwise -> 3 };",
            "return piecewise { x <= -2 -> -x; -1 <= x <= 1 -> abs(x); otherwise -> undefined };");
    mutate("curves", bodies, CircuitMutationTest::selecting, 50);
  }

  private static Route selecting(ListedFunction listed) {
    return PieceRoutes.selecting(listed, Integer.MAX_VALUE, Budget.UNLIMITED).orElseThrow();
  }

  private static void mutate(
      String name, List<String> bodies, Function<ListedFunction, Route> search, int least) {
    Tally tally = new Tally(name);
    for (String body : bodies) {
      String inputs = body.matches(".*\\by\\b.*") ? "x, y" : "x";
      Definition function = Programs.parse("function f(" + inputs + ") { " + body + " }");
      Subject subject = Subjects.of(function);
      Partition partition = Subjects.partition(subject);
      List<Probes.Probe> probes = Probes.of(function);
      Match honest = search.apply(new ListedFunction(partition)).match();
      assertThat(Probes.refute(honest, probes)).isEmpty();
      Mutants.of(honest.circuit())
          .forEach(
              mutant ->
                  tally.add(
                      body + " as " + mutant,
                      () ->
                          CircuitProver.match(
                              partition.checked(), mutant, subject.tolerance(), Budget.UNLIMITED),
                      match -> Probes.refute(match, probes)));
    }
    tally.close(least);
  }
}
