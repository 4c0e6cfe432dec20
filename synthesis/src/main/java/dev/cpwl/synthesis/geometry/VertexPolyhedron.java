package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A polyhedron held both as halfspaces and as the generators of its closure: vertices, rays and
 * lines. A cut updates the generators by the double description method (Motzkin and others, 1953)
 * in integers, at a cost quadratic in their number.
 */
final class VertexPolyhedron extends Polyhedron {
  /** With more generators than this, linear programs are cheaper. */
  private static final int MAX_GENERATORS = 700;

  /** Past this dimension, that many are sure to come with a few more walls than a cone has. */
  private static final int MAX_CROWDED_DIMENSION = 7;

  private static final int SPARE_WALLS = 3;

  /** The bit of a generator that is a direction. HalfSpace i has bit i + 1. */
  private static final int AT_INFINITY = 0;

  private static final int ALL = -1;

  /** A vertex or ray, and the halfspaces whose boundary it lies in. */
  private record Generator(Point point, BitSet tight) {
    Generator alsoOn(int bit) {
      BitSet more = (BitSet) tight.clone();
      more.set(bit);
      return new Generator(point, more);
    }
  }

  private final List<Generator> generators;
  private final List<Point> lines;

  /** The generators' points, and each line in both directions. */
  private final List<Point> span;

  private volatile double @Nullable [] centre;
  private volatile @Nullable List<Row> walls;

  private VertexPolyhedron(
      int dimension,
      List<HalfSpace> halfspaces,
      boolean solid,
      List<Generator> generators,
      List<Point> lines) {
    super(dimension, halfspaces, solid);
    this.generators = generators;
    this.lines = lines;
    this.span = new ArrayList<>(generators.size() + 2 * lines.size());
    generators.forEach(generator -> span.add(generator.point));
    lines.forEach(line -> Collections.addAll(span, line, line.negate()));
  }

  static Polyhedron whole(int dimension) {
    Point origin = new Point(Vectors.unit(dimension + 1, dimension));
    List<Point> axes =
        IntStream.range(0, dimension)
            .mapToObj(i -> new Point(Vectors.unit(dimension + 1, i)))
            .toList();
    return new VertexPolyhedron(
        dimension, List.of(), true, List.of(new Generator(origin, new BitSet())), axes);
  }

  @Override
  Optional<Polyhedron> cut(List<HalfSpace> more, boolean flats) {
    if (dimension > MAX_CROWDED_DIMENSION
        && halfspaces.size() + more.size() > dimension + SPARE_WALLS) {
      return HalfSpacePolyhedron.of(this).cut(more, flats);
    }
    VertexPolyhedron part = this;
    for (int done = 0; done < more.size(); done++) {
      if (part.generators.size() > MAX_GENERATORS) {
        return HalfSpacePolyhedron.of(part).cut(more.subList(done, more.size()), flats);
      }
      part = part.cutOnce(more.get(done));
      if (part.isEmpty()) {
        return Optional.empty();
      }
    }
    return Optional.of(part);
  }

  /** Whether no vertex is left, or all generators lie in the boundary of an open halfspace. */
  private boolean isEmpty() {
    if (generators.stream().allMatch(generator -> generator.point.isDirection())) {
      return true;
    }
    BitSet always = (BitSet) generators.get(0).tight.clone();
    generators.forEach(generator -> always.and(generator.tight));
    return always.stream().anyMatch(bit -> halfspaces.get(bit - 1).strict());
  }

  private VertexPolyhedron cutOnce(HalfSpace halfspace) {
    Budget.UNLIMITED.check();
    Row row = halfspace.row();
    for (Point line : lines) {
      if (line.signOf(row) != 0) {
        return cutAcross(halfspace, line);
      }
    }
    List<Generator> inside = new ArrayList<>();
    List<Generator> outside = new ArrayList<>();
    List<Generator> kept = new ArrayList<>();
    int bit = halfspaces.size() + 1;
    for (Generator generator : generators) {
      int sign = generator.point.signOf(row);
      (sign < 0 ? inside : sign > 0 ? outside : kept)
          .add(sign == 0 ? generator.alsoOn(bit) : generator);
    }
    if (outside.isEmpty() && (kept.isEmpty() || !halfspace.strict())) {
      return this;
    }
    kept.addAll(inside);
    addCrossings(row, inside, outside, kept);
    return with(halfspace, isSolid() && !inside.isEmpty(), kept, lines);
  }

  /** Cuts by a halfspace that a line crosses: all else slides along it onto the boundary. */
  private VertexPolyhedron cutAcross(HalfSpace halfspace, Point line) {
    Row row = halfspace.row();
    Point ray = line.signOf(row) < 0 ? line : line.negate();
    BigInteger depth = Vectors.dot(row, ray.entries).negate();
    UnaryOperator<Point> slide =
        point ->
            point.signOf(row) == 0
                ? point
                : new Point(
                    Vectors.primitive(
                        Vectors.combine(
                            depth, point.entries, Vectors.dot(row, point.entries), ray.entries)));
    int bit = halfspaces.size() + 1;
    List<Generator> moved = new ArrayList<>();
    generators.forEach(
        generator ->
            moved.add(new Generator(slide.apply(generator.point), generator.tight).alsoOn(bit)));
    BitSet earlier = new BitSet();
    earlier.set(AT_INFINITY, bit);
    moved.add(new Generator(ray, earlier));
    return with(
        halfspace,
        isSolid(),
        moved,
        lines.stream().filter(other -> !other.equals(line)).map(slide).toList());
  }

  /** Adds the point where each edge from inside to outside crosses a row's boundary. */
  private void addCrossings(
      Row row, List<Generator> inside, List<Generator> outside, List<Generator> kept) {
    BitSet shared = new BitSet();
    IdentityHashMap<Generator, BigInteger> heights = new IdentityHashMap<>();
    Function<Generator, BigInteger> height =
        generator -> Vectors.dot(row, generator.point.entries).abs();
    for (Generator out : outside) {
      for (Generator in : inside) {
        shared.clear();
        shared.or(in.tight);
        shared.and(out.tight);
        if (isEdge(shared)) {
          BigInteger[] crossing =
              Vectors.combine(
                  heights.computeIfAbsent(out, height),
                  in.point.entries,
                  heights.computeIfAbsent(in, height),
                  out.point.entries);
          kept.add(
              new Generator(new Point(Vectors.primitive(crossing)), shared)
                  .alsoOn(halfspaces.size() + 1));
        }
      }
    }
  }

  /** Two generators span an edge just when no third lies in all the boundaries that they share. */
  private boolean isEdge(BitSet shared) {
    if (shared.cardinality() < dimension - lines.size() - 1) {
      return false;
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

  /**
   * The polyhedron with one more halfspace, less those that no vertex touches once they pile up.
   */
  private VertexPolyhedron with(
      HalfSpace added, boolean solid, List<Generator> kept, List<Point> keptLines) {
    List<HalfSpace> all = new ArrayList<>(halfspaces);
    all.add(added);
    BitSet touched = new BitSet();
    kept.stream()
        .filter(generator -> !generator.point.isDirection())
        .forEach(generator -> touched.or(generator.tight));
    if (2 * touched.cardinality() + 4 > all.size()) {
      return new VertexPolyhedron(dimension, all, solid, kept, keptLines);
    }
    touched.set(AT_INFINITY);
    int[] bits = touched.stream().toArray();
    List<Generator> renumbered = new ArrayList<>();
    for (Generator generator : kept) {
      BitSet tight = new BitSet();
      IntStream.range(0, bits.length).filter(i -> generator.tight.get(bits[i])).forEach(tight::set);
      renumbered.add(new Generator(generator.point, tight));
    }
    return new VertexPolyhedron(
        dimension,
        touched.stream().skip(1).mapToObj(bit -> all.get(bit - 1)).toList(),
        solid,
        renumbered,
        keptLines);
  }

  @Override
  public List<Row> walls() {
    List<Row> known = walls;
    if (known == null) {
      known = facets();
      walls = known;
    }
    return known;
  }

  /** A wall is a facet unless the generators on it are all on another. */
  private List<Row> facets() {
    List<BitSet> faces = Stream.generate(BitSet::new).limit(halfspaces.size() + 1L).toList();
    for (int g = 0; g < generators.size(); g++) {
      int generator = g;
      generators.get(g).tight.stream().forEach(bit -> faces.get(bit).set(generator));
    }
    return IntStream.range(1, faces.size())
        .filter(
            bit ->
                !isSolid()
                    || IntStream.range(0, faces.size())
                        .noneMatch(other -> hides(faces, other, bit)))
        .mapToObj(bit -> halfspaces.get(bit - 1).row())
        .toList();
  }

  private static boolean hides(List<BitSet> faces, int other, int face) {
    BitSet rest = (BitSet) faces.get(face).clone();
    rest.andNot(faces.get(other));
    return rest.isEmpty() && (other < face || !faces.get(other).equals(faces.get(face)));
  }

  @Override
  public long effort() {
    return (long) span.size() * (dimension + 1);
  }

  @Override
  Box findBox() {
    return Point.boxAround(dimension, span);
  }

  @Override
  public double[] estimateCentre() {
    double[] known = centre;
    if (known == null) {
      known = centreOf(ALL);
      centre = known;
    }
    return known.clone();
  }

  @Override
  public Optional<double[]> estimateCentreOf(Row wall) {
    int index = 0;
    while (!halfspaces.get(index).row().equals(wall)) {
      index++;
    }
    return Optional.of(centreOf(index + 1));
  }

  /** The mean of the vertices with a bit, or of {@link #ALL}, plus a step along each such ray. */
  private double[] centreOf(int bit) {
    double[] vertices = new double[dimension + 1];
    double[] rays = new double[dimension + 1];
    for (Generator generator : generators) {
      if (bit == ALL || generator.tight.get(bit)) {
        double[] image = generator.point.image;
        double[] sum = image[dimension] == 0 ? rays : vertices;
        for (int i = 0; i <= dimension; i++) {
          sum[i] += image[i];
        }
      }
    }
    double[] mean = new double[dimension];
    Arrays.setAll(mean, i -> vertices[i] / Math.max(1, vertices[dimension]) + rays[i]);
    return mean;
  }

  /**
   * The centre in doubles if that is strictly inside; otherwise a positive sum of all generators.
   */
  @Override
  public Point inner() {
    double[] centre = estimateCentre();
    if (Arrays.stream(centre).allMatch(Double::isFinite)) {
      Point guess = Point.of(centre);
      if (halfspaces.stream().allMatch(halfspace -> guess.signOf(halfspace.row()) < 0)) {
        return guess;
      }
    }
    int bits =
        span.stream().mapToInt(point -> point.entries[dimension].bitLength()).max().orElseThrow();
    BigInteger[] sum = Vectors.unit(dimension + 1, -1);
    for (Generator generator : generators) {
      BigInteger[] entries = generator.point.entries;
      sum =
          Vectors.combine(
              BigInteger.ONE,
              sum,
              BigInteger.ONE.shiftLeft(bits - entries[dimension].bitLength()),
              entries);
    }
    return new Point(sum);
  }

  @Override
  public Optimum maximize(Row objective) {
    for (Point point : span) {
      if (point.isDirection() && point.signOf(objective) > 0) {
        return new Optimum.Unbounded(inner(), point);
      }
    }
    return span.stream()
        .filter(point -> !point.isDirection())
        .map(point -> new Optimum.Attained(point.valueOf(objective), point))
        .max(Comparator.comparing(Optimum.Attained::value))
        .orElseThrow();
  }

  @Override
  public double excess(Row a, Row b, Slack slack) {
    Budget.UNLIMITED.check();
    double roundoff = Vectors.roundoff(dimension + 1);
    double worst = 0;
    for (int g = 0; g < span.size(); g++) {
      Point point = span.get(g);
      double sum = 0;
      double size = 0;
      for (int i = 0; i <= dimension; i++) {
        sum += (a.image(i) - b.image(i)) * point.image[i];
        size += (Math.abs(a.image(i)) + Math.abs(b.image(i))) * Math.abs(point.image[i]);
      }
      // Along a direction nothing may be gained at all: the weight of the slack is 0.
      double weight = point.image[dimension];
      double upper = sum + size * roundoff;
      if (upper <= slack.below() * weight) {
        worst = upper > worst ? upper : worst;
      } else if (sum - size * roundoff > slack.above() * weight
          || exceedsExactly(a, b, slack, point)) {
        return Double.POSITIVE_INFINITY;
      } else if (weight != 0 && worst < slack.above() && exceedsExactly(a, b, Slack.NONE, point)) {
        worst = slack.above();
      }
    }
    return worst;
  }

  private boolean exceedsExactly(Row a, Row b, Slack slack, Point point) {
    BigInteger gap =
        Vectors.dot(a, point.entries)
            .multiply(b.denominator())
            .subtract(Vectors.dot(b, point.entries).multiply(a.denominator()));
    BigInteger allowed =
        slack
            .exact()
            .getNumerator()
            .abs()
            .multiply(a.denominator())
            .multiply(b.denominator())
            .multiply(point.entries[dimension]);
    return gap.multiply(slack.exact().getDenominator().abs()).compareTo(allowed) > 0;
  }

  @Override
  public Optional<double[][]> estimateVertices() {
    double[][] vertices = new double[span.size()][];
    for (int v = 0; v < vertices.length; v++) {
      vertices[v] = span.get(v).approximate();
      if (span.get(v).isDirection() || Double.isNaN(Doubles.slope(vertices[v], vertices[v]))) {
        return Optional.empty();
      }
    }
    return Optional.of(vertices);
  }
}
