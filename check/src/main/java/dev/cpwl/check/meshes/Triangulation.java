package dev.cpwl.check.meshes;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;
import static java.util.Comparator.comparingInt;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.polyhedra.Vertex;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Region;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A continuous function that is affine on each simplex of a triangulation of a convex set. Its
 * vertices decide all of that, with no linear program.
 *
 * <p>Each facet has one simplex on either side, or else has all vertices on one side. So the number
 * of simplices over a point is the same all over the convex hull, and it is counted at one point.
 * The affine maps agree at the vertices, and so on every shared face.
 */
public final class Triangulation {
  private static final int NONE = -1;

  private final List<Region> simplices;
  private final List<Vertex> vertices;
  private final List<List<Integer>> corners;
  private final List<Cell> cells;

  /** For each vertex, the simplices that have it, in rising order. */
  private final List<List<Integer>> stars = new ArrayList<>();

  /** For each simplex and each of its corners, the vertex beyond the opposite facet, or NONE. */
  private final int[][] beyond;

  /** For each vertex, each output's value there. */
  private final List<List<BigFraction>> values;

  private final List<HalfSpace> hull = new ArrayList<>();

  private Triangulation(
      List<Region> simplices, List<Vertex> vertices, List<List<Integer>> corners, Budget budget) {
    require(!simplices.isEmpty() && simplices.size() == corners.size(), "a simplex has no corners");
    this.simplices = simplices;
    this.vertices = vertices;
    this.corners = corners;
    this.cells = budget.map("checking the simplices", simplices.size(), this::cellOf);
    this.beyond = new int[simplices.size()][];
    vertices.forEach(vertex -> stars.add(new ArrayList<>()));
    for (Integer simplex : patch(OptionalInt.empty())) {
      corners.get(simplex).forEach(vertex -> stars.get(vertex).add(simplex));
    }
    require(stars.stream().noneMatch(List::isEmpty), "a vertex is in no simplex");
    this.values =
        budget.map(
            "checking the simplices",
            vertices.size(),
            v -> mapsOf(stars.get(v).get(0)).map(vertices.get(v)::valueOf).toList());
  }

  /**
   * The function on some simplices; empty unless they meet face to face, fill a convex set once,
   * and agree where they meet.
   *
   * @param corners for each simplex, the index of the vertex opposite each of its facets
   * @throws Rejection if those are not its corners
   */
  public static Optional<Triangulation> of(
      List<Region> simplices,
      List<List<BigFraction>> vertices,
      List<List<Integer>> corners,
      Budget budget) {
    Triangulation mesh =
        new Triangulation(
            List.copyOf(simplices),
            vertices.stream().map(Vertex::new).toList(),
            corners.stream().map(List::copyOf).toList(),
            budget);
    boolean fits =
        budget.all(
            "checking the simplices",
            mesh.simplices.size(),
            simplex -> mesh.findNeighbours(simplex) && mesh.hasVertexValues(simplex));
    return Optional.of(mesh).filter(all -> fits && mesh.findHull(budget) && mesh.coversOnce());
  }

  public int dimension() {
    return vertices.get(0).coordinates().size();
  }

  public List<Region> simplices() {
    return simplices;
  }

  public List<Vertex> vertices() {
    return vertices;
  }

  /** A simplex in the box of its corners. Its half-space i is opposite its corner i. */
  public Cell cell(int simplex) {
    return cells.get(simplex);
  }

  public List<Integer> corners(int simplex) {
    return corners.get(simplex);
  }

  /** The half-spaces of the convex set that the simplices fill. */
  public List<HalfSpace> hull() {
    return List.copyOf(hull);
  }

  /** An output's value at each vertex. */
  public List<BigFraction> values(int output) {
    return values.stream().map(all -> all.get(output)).toList();
  }

  /** The simplices round a vertex, or else all, in rising order. */
  public List<Integer> patch(OptionalInt centre) {
    return centre.isPresent()
        ? List.copyOf(element(stars, centre.getAsInt(), "vertex"))
        : IntStream.range(0, corners.size()).boxed().toList();
  }

  /** The vertices beyond a simplex's facets, or beyond those of them that hold a centre. */
  public IntStream beyond(int simplex, OptionalInt centre) {
    return IntStream.range(0, beyond[simplex].length)
        .filter(corner -> corners.get(simplex).get(corner) != centre.orElse(NONE))
        .map(corner -> beyond[simplex][corner])
        .filter(vertex -> vertex != NONE);
  }

  private Cell cellOf(int simplex) {
    Region region = simplices.get(simplex);
    require(region.maps().size() == simplices.get(0).maps().size(), "a simplex has other outputs");
    return Cell.simplex(
        region.halfSpaces(),
        corners.get(simplex).stream().map(vertex -> element(vertices, vertex, "vertex")).toList());
  }

  private Stream<Row> mapsOf(int simplex) {
    return simplices.get(simplex).maps().stream().map(cell(simplex)::rowOf);
  }

  private Row facet(int simplex, int corner) {
    return cell(simplex).halfSpaces().get(corner).row();
  }

  /** Whether each facet of a simplex is shared with at most one other, which lies beyond it. */
  private boolean findNeighbours(int simplex) {
    beyond[simplex] = new int[dimension() + 1];
    for (int corner = 0; corner <= dimension(); corner++) {
      List<Integer> facet = new ArrayList<>(corners.get(simplex));
      facet.remove(corner);
      int apex = NONE;
      for (int other : stars.get(Collections.min(facet, comparingInt(v -> stars.get(v).size())))) {
        if (other != simplex && corners.get(other).containsAll(facet)) {
          int far =
              corners.get(other).stream().filter(v -> !facet.contains(v)).findAny().orElseThrow();
          if (apex != NONE || vertices.get(far).signOf(facet(simplex, corner)) <= 0) {
            return false;
          }
          apex = far;
        }
      }
      beyond[simplex][corner] = apex;
    }
    return true;
  }

  private boolean hasVertexValues(int simplex) {
    List<Row> maps = mapsOf(simplex).toList();
    for (int vertex : corners.get(simplex)) {
      for (int output = 0; output < maps.size(); output++) {
        if (vertices.get(vertex).compare(maps.get(output), values.get(vertex).get(output)) != 0) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether no vertex is beyond a facet that has only one simplex. */
  private boolean findHull(Budget budget) {
    Set<Affine> seen = new HashSet<>();
    for (int simplex = 0; simplex < simplices.size(); simplex++) {
      for (int corner = 0; corner <= dimension(); corner++) {
        Affine form = simplices.get(simplex).halfSpaces().get(corner);
        if (beyond[simplex][corner] == NONE
            && seen.add(form.times(form.weight(0).abs().reciprocal()))) {
          hull.add(cell(simplex).halfSpaces().get(corner));
        }
      }
    }
    return budget.all(
        "checking the hull",
        hull.size(),
        i -> vertices.stream().allMatch(vertex -> vertex.signOf(hull.get(i).row()) <= 0));
  }

  /** Whether the centroid of the first simplex is in no other. */
  private boolean coversOnce() {
    Vertex centroid =
        new Vertex(
            IntStream.range(0, dimension())
                .mapToObj(
                    axis ->
                        corners.get(0).stream()
                            .map(vertex -> vertices.get(vertex).coordinates().get(axis))
                            .reduce(BigFraction.ZERO, BigFraction::add)
                            .divide(dimension() + 1))
                .toList());
    return cells.stream()
        .skip(1)
        .allMatch(cell -> cell.halfSpaces().stream().anyMatch(h -> centroid.signOf(h.row()) > 0));
  }
}
