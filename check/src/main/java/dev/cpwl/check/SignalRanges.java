package dev.cpwl.check;

import static dev.cpwl.check.Rejection.index;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An interval for each of a function's signals that holds its values on the domain. They come from
 * interval arithmetic, narrowed by what the pieces of some blocks have shown of their results.
 */
public final class SignalRanges {
  final Subject subject;
  private final Map<Integer, Interval> shown;

  /** The ranges of the first signals, as far as they have been asked for. */
  private final List<Interval> computed;

  SignalRanges(Subject subject) {
    this(subject, Map.of(), subject.box());
  }

  private SignalRanges(Subject subject, Map<Integer, Interval> shown, List<Interval> computed) {
    this.subject = subject;
    this.shown = shown;
    this.computed = new ArrayList<>(computed);
  }

  public synchronized Interval of(int signal) {
    Graph graph = subject.definition().graph();
    index(signal, graph.signals(), "signal");
    while (computed.size() <= signal) {
      subject.budget.check();
      Interval range = Ranges.of(graph.node(computed.size()), computed::get);
      computed.add(Ranges.shortened(range).meet(shown.getOrDefault(computed.size(), Interval.ALL)));
    }
    return computed.get(signal);
  }

  /**
   * These ranges, with each result of a block in an interval that holds it on all of the block's
   * pieces.
   */
  public synchronized Obligations<SignalRanges> narrowed(Pieces block, List<Interval> claimed) {
    List<Interval> ranges = List.copyOf(claimed);
    List<Affine> results = block.scope.results;
    require(
        block.scope.subject == subject
            && results.size() == ranges.size()
            && results.stream().allMatch(Affine::isVariable),
        "some ranges are not those of a block");
    Map<Integer, Interval> more = new HashMap<>(shown);
    int unchanged = computed.size();
    for (int output = 0; output < results.size(); output++) {
      int signal = results.get(output).variable(0);
      more.merge(signal, ranges.get(output), Interval::meet);
      unchanged = Math.min(unchanged, Math.max(signal, subject.box().size()));
    }
    return block
        .stayIn(ranges)
        .toProve(new SignalRanges(subject, more, computed.subList(0, unchanged)));
  }
}
