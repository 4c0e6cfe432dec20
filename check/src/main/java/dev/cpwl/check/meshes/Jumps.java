package dev.cpwl.check.meshes;
import java.util.concurrent.ConcurrentHashMap;
import java.util.Comparator;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds up functions that each have one value on a polygon and are 0 outside it, and tells where the
 * sum jumps. Edges need not meet end to end, and polygons may overlap.
 */
public final class Jumps {
  /** Each line is in lowest terms and faces right. */
  private final Map<Line, Changes> lines = new ConcurrentHashMap<>();

  /** How the jump changes at each place of a line, and the least rank of an edge on it. */
  private static final class Changes {
    final SortedMap<Place, Value> at = new TreeMap<>(Place::compare);
    long rank = Long.MAX_VALUE;
  }

  /** A count of polygons, and the sum of their laws. */
  public record Value(int count, Law law) {
    static final Value ZERO = new Value(0, Law.ZERO);

    Value plus(Value other) {
      return new Value(count + other.count, law.plus(other.law));
    }

    Value negate() {
      return new Value(-count, law.negate());
    }

    boolean isZero() {
      return count == 0 && law.isZero();
    }
  }

  /** A longest span of a line where the sum on the right exceeds that on the left by one value. */
  public record Jump(Line line, Extent span, Value value) {}

  /**
   * Adds a term. Several threads may do so at once.
   *
   * @param rank decides the order of the {@link #list}, which so does not depend on the threads
   */
  public void add(int rank, Polygon polygon, Value value) {
    long next = (long) rank << Integer.SIZE;
    for (Polygon.Edge edge : polygon.edges()) {
      Line side = edge.wall().inLowestTerms();
      add(
          next++,
          side.facesRight()
              ? new Jump(side, edge.span(), value.negate())
              : new Jump(side.negate(), edge.span(), value));
    }
  }

  public void add(long rank, Jump jump) {
    Changes changes = lines.computeIfAbsent(jump.line, unseen -> new Changes());
    synchronized (changes) {
      changes.rank = Math.min(changes.rank, rank);
      changes.at.merge(jump.span.low(), jump.value, Jumps::unlessZero);
      if (!jump.span.high().isEnd()) {
        changes.at.merge(jump.span.high(), jump.value.negate(), Jumps::unlessZero);
      }
    }
  }

  /** Every jump that is not 0, line by line and from the bottom up. */
  public List<Jump> list() {
    List<Jump> jumps = new ArrayList<>();
    for (Map.Entry<Line, Changes> entry : lines.entrySet().stream()
        .filter(own -> !own.getValue().at.isEmpty())
        .sorted(Comparator.comparingLong(own -> own.getValue().rank)).toList()) {
      Line line = entry.getKey();
          Place low = Place.BOTTOM;
          Value value = Value.ZERO;
          for (Map.Entry<Place, Value> change : entry.getValue().at.entrySet()) {
            if (!value.isZero()) {
              jumps.add(new Jump(line, new Extent(low, change.getKey()), value));
            }
            low = change.getKey();
            value = value.plus(change.getValue());
          }
          if (!value.isZero()) {
            jumps.add(new Jump(line, new Extent(low, Place.TOP), value));
          }
        }
 return jumps;
  }

  private static @Nullable Value unlessZero(Value one, Value other) {
    Value sum = one.plus(other);
    return sum.isZero() ? null : sum;
  }
}
