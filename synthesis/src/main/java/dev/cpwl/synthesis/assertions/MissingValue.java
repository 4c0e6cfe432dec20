package dev.cpwl.synthesis.assertions;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Follows a form that has no value at a point back to the cases that have none for it. */
final class MissingValue {
  private MissingValue() {}

  static Branching cause(Graph graph, Affine form, List<BigFraction> point) {
    List<Optional<BigFraction>> signals = Interpreter.signals(graph, point);
    Stream<Affine> read = Stream.of(form);
    Node node = null;
    for (int signal; (signal = firstMissing(read, signals)) >= 0; ) {
      node = graph.node(signal);
      read = node instanceof Pick pick ? reached(graph, pick, signals) : graph.formsOf(node);
    }
    if (node instanceof Pick pick) {
      return graph.branchings().get(pick.branching());
    }
    throw new IllegalArgumentException("the form has a value");
  }

  private static int firstMissing(Stream<Affine> forms, List<Optional<BigFraction>> signals) {
    return forms
        .flatMapToInt(Affine::variables)
        .filter(signal -> signals.get(signal).isEmpty())
        .findFirst()
        .orElse(-1);
  }

  /** The forms that a pick reads at the point, in the order that it does. */
  private static Stream<Affine> reached(
      Graph graph, Pick pick, List<Optional<BigFraction>> signals) {
    List<Affine> read = new ArrayList<>();
    List<Branching.Arm> arms = graph.branchings().get(pick.branching()).arms();
    for (int arm = 0; arm < arms.size(); arm++) {
      boolean taken =
          arms.get(arm)
              .condition()
              .holds(
                  test -> {
                    read.add(test.form());
                    return Interpreter.valueOf(test.form(), signals)
                        .filter(test::isMetBy)
                        .isPresent();
                  });
      if (taken) {
        read.add(pick.values().get(arm));
        break;
      }
    }
    return read.stream();
  }
}
