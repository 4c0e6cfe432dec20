package dev.cpwl.synthesis.simplify;

import dev.cpwl.check.Ranges;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.partition.OutputRanges;
import dev.cpwl.synthesis.verification.Maximum;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Keeps a proposal within its source's range. Each output is clamped between two short numbers that
 * lie between values which the source takes, unless it is shown to stay there.
 */
final class OutputClamps {
  /** The share of the error by which a limit may be inside the source's range. */
  private static final BigFraction PRECISION = BigFraction.of(1, 20);

  /**
   * The share of a proof's work that each end of a range may take. A function whose range needs
   * more is far too hard to compare with another.
   */
  private static final double EFFORT = 0.04;

  private final Synthesis source;
  private final Map<Integer, Optional<Interval>> taken = new HashMap<>();

  OutputClamps(Synthesis source) {
    this.source = source;
  }

  /**
   * The circuit with its clamps; empty if the source's range is not found. An output that may have
   * no error is the source's, and needs none.
   */
  Optional<Circuit> applyTo(Circuit circuit, List<BigFraction> allowed, IntPredicate mayLeave) {
    Graph graph = Graph.of(circuit);
    List<Interval> signals = Ranges.of(graph, source.domain().box());
    GraphBuilder builder = new GraphBuilder(circuit.inputs());
    List<Affine> outputs = new ArrayList<>(builder.apply(circuit, builder.inputs()));
    for (int k = 0; k < outputs.size(); k++) {
      if (allowed.get(k).signum() == 0 || !mayLeave.test(k)) {
        continue;
      }
      BigFraction gap = allowed.get(k).multiply(PRECISION);
      Optional<Interval> range = taken.computeIfAbsent(k, output -> valuesTaken(output, gap));
      if (range.isEmpty()) {
        return Optional.empty();
      }
      Interval limits = DecimalStep.atMost(gap.doubleValue()).inside(range.get());
      Affine form = circuit.outputs().get(k);
      Interval known = Interval.of(form, signals::get);
      if (mayExceed(graph, form.negate(), known.negate(), range.get().negate(), gap)) {
        outputs.set(
            k,
            builder.extremum(
                Extremum.Kind.MAX, List.of(outputs.get(k), Affine.of(limits.low().orElseThrow()))));
      }
      if (mayExceed(graph, form, known, range.get(), gap)) {
        outputs.set(
            k,
            builder.extremum(
                Extremum.Kind.MIN,
                List.of(outputs.get(k), Affine.of(limits.high().orElseThrow()))));
      }
    }
    return Optional.of(builder.circuit(outputs));
  }

  /** Whether a form, whose values are known to lie in an interval, may pass the top of a range. */
  private boolean mayExceed(
      Graph graph, Affine form, Interval known, Interval range, BigFraction gap) {
    return !known.meet(range).high().equals(known.high())
        && LimitedSearch.maximize(source, graph, form, gap, EFFORT)
            .bound()
            .filter(bound -> bound.compareTo(range.high().orElseThrow()) <= 0)
            .isEmpty();
  }

  /** Nearly all of an output's range, and nothing beyond it. */
  private Optional<Interval> valuesTaken(int output, BigFraction gap) {
    Affine value = source.circuit().outputs().get(output);
    return source
        .fewPieces()
        .map(listed -> OutputRanges.of(listed.partition(), source.settings().budget()).get(output))
        .or(
            () ->
                upTo(value, gap)
                    .flatMap(
                        below ->
                            upTo(value.negate(), gap).map(above -> below.meet(above.negate()))));
  }

  /** The numbers up to one that the source reaches near its maximum; all, if it has none. */
  private Optional<Interval> upTo(Affine objective, BigFraction gap) {
    Maximum found =
        LimitedSearch.maximize(source, Graph.of(source.circuit()), objective, gap, EFFORT);
    BigFraction error = BigFraction.from(source.errorBound());
    return switch (found.status()) {
      case PROVED ->
          Optional.of(
              new Interval(
                  Optional.empty(),
                  Optional.of(found.best().orElseThrow().value().subtract(error))));
      case UNBOUNDED -> Optional.of(Interval.ALL);
      case EMPTY, STOPPED -> Optional.empty();
    };
  }
}
