package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.DoubleDescription.Generator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A polyhedron held as a {@link DoubleDescription}, which answers each question by a pass over its
 * vertices, rays and lines.
 */
final class VertexPolyhedron extends Polyhedron {
  /** With more generators than this, linear programs are cheaper. */
  private static final int MAX_GENERATORS = 700;

  /** Past this dimension, a few more half-spaces than a cone has are sure to give that many. */
  private static final int MAX_LISTED_DIMENSION = 7;

  private static final int HALF_SPACES_PAST_A_CONE = 3;

  private static final int ALL = -1;

  private final DoubleDescription description;
  private final List<Generator> generators;

  /** The generators' points, and each line in both directions. */
  private final List<Point> span;

  private volatile double @Nullable [] centre;
  private volatile @Nullable List<Row> facets;

  VertexPolyhedron(DoubleDescription description) {
    super(description.dimension, description.halfSpaces, description.fullDimensional);
    this.description = description;
    this.generators = description.generators;
    this.span = new ArrayList<>(generators.size() + 2 * description.lines.size());
    generators.forEach(generator -> span.add(generator.point()));
    description.lines.forEach(line -> Collections.addAll(span, line, line.negate()));
  }

  /** Its vertices if it is bounded, and otherwise none. */
  List<Point> vertices() {
    return span.stream().anyMatch(Point::isDirection) ? List.of() : span;
  }

  @Override
  Optional<Polyhedron> cut(List<HalfSpace> more, FlatParts flats) {
    if (dimension > MAX_LISTED_DIMENSION
        && halfSpaces.size() + more.size() > dimension + HALF_SPACES_PAST_A_CONE) {
      return HalfSpacePolyhedron.copyOf(this).cut(more, flats);
    }
    DoubleDescription part = description;
    for (int done = 0; done < more.size(); done++) {
      if (part.generators.size() > MAX_GENERATORS) {
        return HalfSpacePolyhedron.copyOf(new VertexPolyhedron(part))
            .cut(more.subList(done, more.size()), flats);
      }
      part = part.cut(more.get(done));
      if (part.isEmpty()) {
        return Optional.empty();
      }
    }
    return Optional.of(part == description ? this : new VertexPolyhedron(part));
  }

  @Override
  public List<Row> facets() {
    List<Row> known = facets;
    if (known == null) {
      known = findFacets();
      facets = known;
    }
    return known;
  }

  /** A half-space gives a facet unless the generators on its boundary are all on another's. */
  private List<Row> findFacets() {
    List<BitSet> faces = Stream.generate(BitSet::new).limit(halfSpaces.size() + 1L).toList();
    for (int g = 0; g < generators.size(); g++) {
      int generator = g;
      generators.get(g).tight().stream().forEach(bit -> faces.get(bit).set(generator));
    }
    return IntStream.range(1, faces.size())
        .filter(
            bit ->
                !isFullDimensional()
                    || IntStream.range(0, faces.size())
                        .noneMatch(other -> hides(faces, other, bit)))
        .mapToObj(bit -> halfSpaces.get(bit - 1).row())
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
  public Optional<double[]> estimateCentreOf(Row boundary) {
    int index = 0;
    while (!halfSpaces.get(index).row().equals(boundary)) {
      index++;
    }
    return Optional.of(centreOf(index + 1));
  }

  /** The mean of the vertices with a bit, or of {@link #ALL}, plus a step along each such ray. */
  private double[] centreOf(int bit) {
    double[] vertices = new double[dimension + 1];
    double[] rays = new double[dimension + 1];
    for (Generator generator : generators) {
      if (bit == ALL || generator.tight().get(bit)) {
        double[] image = generator.point().image;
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
      if (halfSpaces.stream().allMatch(halfSpace -> guess.signOf(halfSpace.row()) < 0)) {
        return guess;
      }
    }
    int bits =
        span.stream().mapToInt(point -> point.entries[dimension].bitLength()).max().orElseThrow();
    BigInteger[] sum = Row.zero(dimension).entries();
    for (Generator generator : generators) {
      BigInteger[] entries = generator.point().entries;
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
        return new Optimum.Unbounded(point);
      }
    }
    // Only the winner's value is reduced to lowest terms, which costs more than all the rest.
    Point best = null;
    BigInteger height = BigInteger.ZERO;
    for (Point point : span) {
      if (!point.isDirection()) {
        BigInteger own = Vectors.dot(objective, point.entries);
        if (best == null
            || own.multiply(best.entries[dimension])
                    .compareTo(height.multiply(point.entries[dimension]))
                > 0) {
          best = point;
          height = own;
        }
      }
    }
    return new Optimum.Attained(Objects.requireNonNull(best).valueOf(objective), best);
  }

  @Override
  boolean decideAtMost(Row a, Row b, Slack slack) {
    Budget.UNLIMITED.check();
    double roundoff = Vectors.roundoff(dimension + 1);
    for (Point point : span) {
      double sum = 0;
      double size = 0;
      for (int i = 0; i <= dimension; i++) {
        sum += (a.image(i) - b.image(i)) * point.image[i];
        size += (Math.abs(a.image(i)) + Math.abs(b.image(i))) * Math.abs(point.image[i]);
      }
      // Along a direction nothing may be gained at all: the weight of the slack is 0.
      double weight = point.image[dimension];
      if (!(sum + size * roundoff <= slack.below() * weight)
          && (sum - size * roundoff > slack.above() * weight
              || exceedsExactly(a, b, slack, point))) {
        return false;
      }
    }
    return true;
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
      if (span.get(v).isDirection() || Double.isNaN(Doubles.dot(vertices[v], vertices[v]))) {
        return Optional.empty();
      }
    }
    return Optional.of(vertices);
  }
}
