package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The double description method (Motzkin and others, 1953) in integers: some half-spaces, and the
 * vertices, rays and lines that generate the closure of their intersection. It is immutable. A cut
 * keeps the generators inside and adds a point on each edge that it crosses, at a cost quadratic in
 * their number.
 *
 * <p>A new point is a combination of two old ones, and has a large common factor. The search for it
 * would take most of the time, but it is known. Let u and v be the ends of an edge, each written as
 * the minors of the rows that it lies on (Cramer's rule), and let b be the row that v lies on and u
 * does not. By Sylvester's identity, {@code r(v) u - r(u) v} is {@code b(u)} times the minors of
 * the crossing with a new row r. So numbers stay the size of minors, as in Bareiss elimination.
 */
final class DoubleDescription {
  /** The bit of a generator that is a direction. Half-space i has bit i + 1. */
  private static final int AT_INFINITY = 0;

  /** A vertex or ray, and the half-spaces whose boundary it lies in. */
  record Generator(Point point, BitSet tight) {
    Generator alsoOn(int bit) {
      BitSet more = (BitSet) tight.clone();
      more.set(bit);
      return new Generator(point, more);
    }
  }

  final int dimension;
  final List<HalfSpace> halfSpaces;
  final List<Generator> generators;
  final List<Point> lines;
  final boolean fullDimensional;

  private DoubleDescription(
      int dimension,
      List<HalfSpace> halfSpaces,
      boolean fullDimensional,
      List<Generator> generators,
      List<Point> lines) {
    this.dimension = dimension;
    this.halfSpaces = halfSpaces;
    this.fullDimensional = fullDimensional;
    this.generators = generators;
    this.lines = lines;
  }

  /** All of R^n: the origin, and a line along each axis. */
  static DoubleDescription space(int dimension) {
    return new DoubleDescription(
        dimension,
        List.of(),
        true,
        List.of(new Generator(Point.unit(dimension, dimension), new BitSet())),
        IntStream.range(0, dimension).mapToObj(axis -> Point.unit(dimension, axis)).toList());
  }

  /** Whether no vertex is left, or all generators lie in the boundary of an open half-space. */
  boolean isEmpty() {
    BitSet always = new BitSet();
    always.set(AT_INFINITY, halfSpaces.size() + 1);
    for (int g = 0; g < generators.size() && !always.isEmpty(); g++) {
      always.and(generators.get(g).tight);
    }
    return !always.isEmpty()
        && always.stream().anyMatch(bit -> bit == AT_INFINITY || halfSpaces.get(bit - 1).strict());
  }

  /** The part in a half-space with no offset; this one itself if that changes nothing. */
  DoubleDescription cut(HalfSpace halfSpace) {
    Budget.UNLIMITED.check();
    Row row = halfSpace.row();
    for (Point line : lines) {
      if (line.signOf(row) != 0) {
        return cutAcross(halfSpace, line);
      }
    }
    List<Generator> inside = new ArrayList<>();
    List<Generator> outside = new ArrayList<>();
    List<Generator> kept = new ArrayList<>();
    int bit = halfSpaces.size() + 1;
    for (Generator generator : generators) {
      int sign = generator.point.signOf(row);
      (sign < 0 ? inside : sign > 0 ? outside : kept)
          .add(sign == 0 ? generator.alsoOn(bit) : generator);
    }
    if (outside.isEmpty() && (kept.isEmpty() || !halfSpace.strict())) {
      return this;
    }
    kept.addAll(inside);
    addCrossings(row, inside, outside, kept);
    return with(halfSpace, fullDimensional && !inside.isEmpty(), kept, lines);
  }

  /** Cuts by a half-space that a line crosses: all else slides along it onto the boundary. */
  private DoubleDescription cutAcross(HalfSpace halfSpace, Point line) {
    Row row = halfSpace.row();
    Point ray = line.signOf(row) < 0 ? line : line.negate();
    BigInteger depth = Vectors.dot(row, ray.entries).negate();
    // A line's last entry that is not 0 is on the axis that it began as, where all else is 0.
    int axis = dimension - 1;
    while (ray.entries[axis].signum() == 0) {
      axis--;
    }
    BigInteger factor = ray.entries[axis].abs();
    UnaryOperator<Point> slide =
        point ->
            point.signOf(row) == 0
                ? point
                : new Point(
                    Vectors.cancel(
                        Vectors.combine(
                            depth, point.entries, Vectors.dot(row, point.entries), ray.entries),
                        factor));
    int bit = halfSpaces.size() + 1;
    List<Generator> moved = new ArrayList<>();
    for (Generator generator : generators) {
      moved.add(new Generator(slide.apply(generator.point), generator.tight).alsoOn(bit));
    }
    BitSet earlier = new BitSet();
    earlier.set(AT_INFINITY, bit);
    moved.add(new Generator(ray, earlier));
    return with(
        halfSpace,
        fullDimensional,
        moved,
        lines.stream().filter(other -> !other.equals(line)).map(slide).toList());
  }

  /** Adds the point where each edge from inside to outside crosses a row's hyperplane. */
  private void addCrossings(
      Row row, List<Generator> inside, List<Generator> outside, List<Generator> kept) {
    BitSet shared = new BitSet();
    BigInteger[] depths = new BigInteger[inside.size()];
    for (Generator out : outside) {
      BigInteger height = Vectors.dot(row, out.point.entries);
      for (int i = 0; i < depths.length; i++) {
        Generator in = inside.get(i);
        shared.clear();
        shared.or(in.tight);
        shared.and(out.tight);
        if (isEdge(in, out, shared)) {
          if (depths[i] == null) {
            depths[i] = Vectors.dot(row, in.point.entries).negate();
          }
          BigInteger[] sum =
              Vectors.combine(height, in.point.entries, depths[i], out.point.entries);
          Point crossing =
              new Point(
                  isSimple(in) && isSimple(out)
                      ? Vectors.cancel(sum, commonFactor(in, out))
                      : Vectors.primitive(sum));
          kept.add(new Generator(crossing, shared).alsoOn(halfSpaces.size() + 1));
        }
      }
    }
  }

  /** The size at one end of an edge of the row that only the other end lies on. */
  private BigInteger commonFactor(Generator one, Generator other) {
    int bit = other.tight.nextSetBit(0);
    while (one.tight.get(bit)) {
      bit = other.tight.nextSetBit(bit + 1);
    }
    return bit == AT_INFINITY
        ? one.point.entries[dimension]
        : Vectors.dot(halfSpaces.get(bit - 1).row(), one.point.entries).negate();
  }

  /** Whether it lies on no more hyperplanes than it must, which are then independent. */
  private boolean isSimple(Generator generator) {
    return generator.tight.cardinality() == dimension - lines.size();
  }

  /** Two generators span an edge just when no third lies in all the boundaries that they share. */
  private boolean isEdge(Generator one, Generator other, BitSet shared) {
    if (shared.cardinality() < dimension - lines.size() - 1) {
      return false;
    }
    if (isSimple(one) || isSimple(other)) {
      return true;
    }
    int holders = 0;
    for (Generator generator : generators) {
      int bit = shared.nextSetBit(0);
      while (bit >= 0 && generator.tight.get(bit)) {
        bit = shared.nextSetBit(bit + 1);
      }
      if (bit < 0 && ++holders > 2) {
        return false;
      }
    }
    return true;
  }

  /** The result of a cut. Half-spaces that no vertex touches are dropped once they are most. */
  private DoubleDescription with(
      HalfSpace added, boolean full, List<Generator> kept, List<Point> keptLines) {
    List<HalfSpace> all = new ArrayList<>(halfSpaces);
    all.add(added);
    BitSet touched = new BitSet();
    for (Generator generator : kept) {
      if (!generator.tight.get(AT_INFINITY)) {
        touched.or(generator.tight);
      }
    }
    if (2 * touched.cardinality() + 4 > all.size()) {
      return new DoubleDescription(dimension, all, full, kept, keptLines);
    }
    touched.set(AT_INFINITY);
    int[] bits = touched.stream().toArray();
    List<Generator> renumbered = new ArrayList<>();
    for (Generator generator : kept) {
      BitSet tight = new BitSet();
      IntStream.range(0, bits.length).filter(i -> generator.tight.get(bits[i])).forEach(tight::set);
      renumbered.add(new Generator(generator.point, tight));
    }
    return new DoubleDescription(
        dimension,
        touched.stream().skip(1).mapToObj(bit -> all.get(bit - 1)).toList(),
        full,
        renumbered,
        keptLines);
  }
}
