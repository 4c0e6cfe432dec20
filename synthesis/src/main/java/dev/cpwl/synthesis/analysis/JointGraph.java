package dev.cpwl.synthesis.analysis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Builds one graph for the difference of two functions. What they have in common becomes one node,
 * and so cancels or is bounded once: after a small edit to a function of 2^40 pieces, few may be
 * left.
 */
final class JointGraph {
  /** A multiple of a curve. */
  private record Term(BigFraction weight, int signal, Polyline line) {}

  private JointGraph() {}

  /** Whether the difference of two graphs cancels in every output. */
  static boolean cancel(Graph first, Graph second) {
    GraphBuilder both = GraphBuilder.ignoringPlaces(first.inputs());
    return both.apply(first, both.inputs()).equals(both.apply(second, both.inputs()));
  }

  static Graph difference(Graph first, Graph second) {
    GraphBuilder both = GraphBuilder.ignoringPlaces(first.inputs());
    List<Affine> a = both.apply(first, both.inputs());
    List<Affine> b = both.apply(second, both.inputs());
    Graph joint =
        both.graph(IntStream.range(0, a.size()).mapToObj(i -> a.get(i).minus(b.get(i))).toList());
    // A builder that starts with all of a graph's nodes numbers them as the graph does.
    GraphBuilder builder = GraphBuilder.ignoringPlaces(joint.inputs());
    List<Affine> outputs = builder.apply(joint, builder.inputs());
    return builder.graph(
        outputs.stream().map(form -> withCurvesAdded(form, joint, builder)).toList());
  }

  /** Adds up a form's curves of one argument, since bounds on each would miss how near they are. */
  private static Affine withCurvesAdded(Affine form, Graph graph, GraphBuilder builder) {
    Map<Affine, List<Term>> byArgument = new LinkedHashMap<>();
    for (int term = 0; term < form.size(); term++) {
      int signal = form.variable(term);
      if (signal >= graph.inputs() && graph.node(signal) instanceof Curve curve) {
        byArgument
            .computeIfAbsent(curve.argument(), unseen -> new ArrayList<>())
            .add(new Term(form.weight(term), signal, curve.line()));
      }
    }
    Affine.Sum sum = Affine.sum().add(form);
    byArgument.forEach(
        (argument, terms) -> {
          if (terms.size() > 1) {
            terms.forEach(term -> sum.add(term.weight.negate(), term.signal));
            sum.add(builder.add(new Curve(argument, sumOf(terms))));
          }
        });
    return sum.build();
  }

  private static Polyline sumOf(List<Term> terms) {
    Function<Function<Polyline, BigFraction>, BigFraction> total =
        part -> {
          Budget.UNLIMITED.check();
          return terms.stream()
              .map(term -> Numbers.multiply(term.weight, part.apply(term.line)))
              .reduce(BigFraction.ZERO, Numbers::add);
        };
    List<BigFraction> xs =
        terms.stream().flatMap(term -> term.line.xs().stream()).sorted().distinct().toList();
    return new Polyline(
        xs,
        xs.stream().map(x -> total.apply(line -> line.evaluate(x))).toList(),
        total.apply(Polyline::leftSlope),
        total.apply(Polyline::rightSlope));
  }
}
