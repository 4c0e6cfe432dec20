package dev.cpwl.synthesis.verification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Implication;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.Settings;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.geometry.LinearProgram;
import dev.cpwl.synthesis.geometry.Optimum;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the verifier against the listing of a function's pieces, with a linear program on each. */
class ListingAgreementTest {
  private static final BigFraction HAIR = BigFraction.of(1, 1_000_000_000_000L);

  private final Verifier verifier = new Verifier(Budget.UNLIMITED, 100_000);

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("programs", 60));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void findsTheMaximumAndDecidesClaimsAHairFromIt(int seed) {
    RandomPrograms programs = new RandomPrograms(seed);
    Definition function = programs.function();
    Graph graph = function.graph();
    List<Affine> halfSpaces = programs.domain();
    Condition domain = Condition.inside(halfSpaces);
    Affine output = graph.outputs().get(0);
    Function<Condition, Verdict> verdict =
        conclusion -> verifier.prove(new Implication(graph, domain, conclusion));
    List<Optimum> optima = optima(function, halfSpaces);
    Optional<BigFraction> top =
        optima.stream()
            .flatMap(
                own -> own instanceof Optimum.Attained at ? Stream.of(at.value()) : Stream.of())
            .reduce(Numbers::max);

    Maximum maximum = verifier.maximize(graph, domain, output, BigFraction.ZERO);

    if (optima.stream().anyMatch(Optimum.Unbounded.class::isInstance)) {
      assertThat(maximum.status()).isEqualTo(Maximum.Status.UNBOUNDED);
      assertThat(verdict.apply(below(output, HAIR.reciprocal(), false)))
          .isInstanceOf(Verdict.Counterexample.class);
    } else if (top.isEmpty()) {
      assertThat(maximum.status()).isEqualTo(Maximum.Status.EMPTY);
      assertThat(verdict.apply(below(output, HAIR, false))).isInstanceOf(Verdict.Vacuous.class);
    } else {
      assertThat(maximum.status()).isEqualTo(Maximum.Status.PROVED);
      assertThat(maximum.bound()).isEqualTo(top);
      assertThat(Interpreter.evaluate(graph, maximum.best().orElseThrow().point()))
          .contains(List.of(top.get()));
      assertThat(verdict.apply(below(output, top.get(), false))).isInstanceOf(Verdict.Holds.class);
      assertThat(verdict.apply(below(output, top.get().add(HAIR), true)))
          .isInstanceOf(Verdict.Holds.class);
      assertThat(verdict.apply(below(output, top.get(), true)))
          .isInstanceOf(Verdict.Counterexample.class);
      assertThat(verdict.apply(below(output, top.get().subtract(HAIR), false)))
          .isInstanceOf(Verdict.Counterexample.class);
    }
  }

  private static Condition below(Affine form, BigFraction limit, boolean strict) {
    return new Condition.Below(form.plus(limit.negate()), strict);
  }

  private static List<Optimum> optima(Definition function, List<Affine> domain) {
    int inputs = function.graph().inputs();
    List<Optimum> optima = new ArrayList<>();
    for (Region piece : Synthesis.cases(function, Settings.DEFAULT)) {
      List<Row> rows =
          Stream.concat(piece.halfSpaces().stream(), domain.stream())
              .map(form -> Row.of(form, inputs))
              .toList();
      optima.add(LinearProgram.maximize(Row.of(piece.maps().get(0), inputs), rows).optimum());
    }
    return optima;
  }
}
