package dev.cpwl.compiler;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.tables.Axis;
import dev.cpwl.parser.tables.Confinement;
import dev.cpwl.parser.tables.GridData;
import dev.cpwl.parser.tables.Inverse;
import dev.cpwl.parser.tables.RowNames;
import dev.cpwl.parser.tables.Scatter;
import dev.cpwl.parser.tables.Series;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Turns expressions into a graph. Nothing recurses, since a loop in the caller's code can chain any
 * number of them, and a shared sum is walked once per form that reads it, not once per path.
 */
final class ExpressionLowering {
  private static final Comparator<Expression> BY_DEPTH =
      Comparator.comparingInt(expression -> expression.depth);

  private final GraphBuilder graph;
  private final Confinement confinement;
  private final Span span;
  private final Scatter.Factory scatters = new Scatter.Factory();

  /** Starts the graph of a function, to which messages point by a span. */
  ExpressionLowering(int inputs, Span span) {
    this.graph = new GraphBuilder(inputs);
    this.confinement = new Confinement(graph);
    this.span = span;
  }

  GraphBuilder graph() {
    return graph;
  }

  Confinement confinement() {
    return confinement;
  }

  /** Adds expressions of some forms, and gives their values. */
  List<Affine> lower(List<Expression> outputs, List<Affine> inputs) {
    IdentityHashMap<Expression, Affine> nodes = new IdentityHashMap<>();
    Function<Expression, Affine> flatten = expression -> flatten(expression, inputs, nodes);
    for (Expression expression : reachedFrom(outputs).stream().sorted(BY_DEPTH).toList()) {
      Budget.UNLIMITED.check();
      expression.node.ifPresent(
          node ->
              nodes.put(
                  expression,
                  node.apply(this, expression.operands.stream().map(flatten).toList())));
    }
    return outputs.stream().map(flatten).toList();
  }

  Affine grid(List<Affine> at, List<List<BigFraction>> axes, List<BigFraction> values) {
    return graph.add(GridData.of(axes(axes), series(values)).at(at));
  }

  Affine scattered(List<Affine> at, List<List<BigFraction>> axes, List<BigFraction> values) {
    return confinement.scattered(scatters.of(axes(axes), series(values), span), at, use());
  }

  Affine inverse(FunctionSpec function, Affine at) {
    Definition definition = function.definition();
    GraphBuilder apart = new GraphBuilder(1);
    Branching domain =
        Branching.inside(
            Branching.Kind.CALLEE_DOMAIN, definition.halfSpaces(), span, span, Optional.empty());
    Graph limited =
        apart.graph(apart.picks(domain, List.of(apart.apply(definition.graph(), apart.inputs()))));
    return confinement.inverse(
        Inverse.of(limited, definition.signature(), Budget.UNLIMITED::check), at, use());
  }

  private Confinement.Use use() {
    return new Confinement.Use(span, Optional.empty(), true);
  }

  private List<Axis> axes(List<List<BigFraction>> axes) {
    return IntStream.range(0, axes.size())
        .mapToObj(i -> new Axis("at[" + i + "]", series(axes.get(i))))
        .toList();
  }

  private Series series(List<BigFraction> numbers) {
    return new Series(numbers, span, RowNames.INDICES);
  }

  private static Set<Expression> reachedFrom(List<Expression> outputs) {
    Set<Expression> reached = new LinkedHashSet<>(outputs);
    Deque<Expression> waiting = new ArrayDeque<>(reached);
    while (!waiting.isEmpty()) {
      for (Expression operand : waiting.remove().operands) {
        if (reached.add(operand)) {
          waiting.add(operand);
        }
      }
    }
    return reached;
  }

  /**
   * Expands nested sums into one affine form. The outermost go first, so that a shared sum has
   * collected its whole weight before it is expanded.
   */
  private static Affine flatten(
      Expression root, List<Affine> inputs, IdentityHashMap<Expression, Affine> nodes) {
    Affine.Sum sum = Affine.sum();
    IdentityHashMap<Expression, BigFraction> weights = new IdentityHashMap<>();
    PriorityQueue<Expression> waiting = new PriorityQueue<>(BY_DEPTH.reversed());
    weights.put(root, BigFraction.ONE);
    waiting.add(root);
    while (!waiting.isEmpty()) {
      Expression expression = waiting.remove();
      BigFraction weight = Objects.requireNonNull(weights.remove(expression));
      sum.add(weight, nodes.getOrDefault(expression, expression.offset.substitute(inputs::get)));
      if (expression.node.isEmpty()) {
        for (Expression operand : expression.operands) {
          if (!weights.containsKey(operand)) {
            waiting.add(operand);
          }
          weights.merge(operand, weight.multiply(expression.factor), BigFraction::add);
        }
      }
    }
    return sum.build();
  }
}
