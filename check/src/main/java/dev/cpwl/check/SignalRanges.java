package dev.cpwl.check;

import static dev.cpwl.check.Rejection.index;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An interval for each of a function's signals that holds its values on the domain. They come from
 * interval arithmetic, narrowed by what the pieces of some blocks have shown of their results.
 */
public final class SignalRanges {
  final Subject subject;

  /**
   * The ranges that these were narrowed from, which still serve for the signals before the first.
   */
  private final @Nullable SignalRanges wider;

  private final int first;

  /** What blocks have shown of the signals from the first on. */
  private final NavigableMap<Integer, Interval> shown;

  /** The ranges from the first signal on, as far as they have been asked for. */
  private final List<Interval> computed = new ArrayList<>();

  SignalRanges(Subject subject) {
    this(subject, null, subject.box().size(), new TreeMap<>());
  }

  private SignalRanges(
      Subject subject,
      @Nullable SignalRanges wider,
      int first,
      NavigableMap<Integer, Interval> shown) {
    this.subject = subject;
    this.wider = wider;
    this.first = first;
    this.shown = shown;
  }

  public Interval of(int signal) {
    if (index(signal, subject.definition().graph().signals(), "signal") < subject.box().size()) {
      return subject.box().get(signal);
    }
    SignalRanges owner = this;
    while (signal < owner.first) {
      owner = Objects.requireNonNull(owner.wider);
    }
    return owner.compute(signal);
  }

  private synchronized Interval compute(int signal) {
    for (int next = first + computed.size(); next <= signal; next++) {
      subject.budget.check();
      Interval range = Ranges.of(subject.definition().graph().node(next), this::of);
      computed.add(Ranges.shortened(range).meet(shown.getOrDefault(next, Interval.ALL)));
    }
    return computed.get(signal - first);
  }

  /**
   * These ranges, with each result of a block in an interval that holds it on all of the block's
   * pieces. The ranges of earlier signals are shared, so a chain of blocks takes linear time.
   */
  public Obligations<SignalRanges> narrowed(Pieces block, List<Interval> claimed) {
    List<Interval> ranges = List.copyOf(claimed);
    List<Affine> results = block.scope.results;
    require(
        block.scope.subject == subject
            && results.size() == ranges.size()
            && results.stream().allMatch(Affine::isVariable),
        "some ranges are not those of a block");
    int from =
        Math.max(first, results.stream().mapToInt(result -> result.variable(0)).min().orElse(0));
    NavigableMap<Integer, Interval> more = new TreeMap<>(shown.tailMap(from));
    for (int output = 0; output < results.size(); output++) {
      more.merge(results.get(output).variable(0), ranges.get(output), Interval::meet);
    }
    if (from > first) {
      compute(from - 1); // Now, since on demand it would recurse through every earlier block.
    }
    return block.stayIn(ranges).toProve(new SignalRanges(subject, this, from, more));
  }
}
