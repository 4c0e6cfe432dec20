package dev.cpwl.check.meshes;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.grid;
import static dev.cpwl.check.Forms.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Damage;
import dev.cpwl.check.Rejection;
import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Region;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/**
 * Evidence, written by hand, for |x - y| on the square from (0, 0) to (2, 2). The square's diagonal
 * cuts it into two triangles.
 */
class MeshCheckTest {
  private static final Affine RISE = form(1, -1, 0);
  private static final Region LOWER =
      new Region(List.of(form(1, 0, -2), RISE.negate(), form(0, -1, 0)), List.of(RISE));
  private static final Region UPPER =
      new Region(List.of(form(0, 1, -2), form(-1, 0, 0), RISE), List.of(RISE.negate()));
  private static final List<Region> TRIANGLES = List.of(LOWER, UPPER);
  private static final List<Affine> SQUARE =
      List.of(form(-1, 0, 0), form(0, -1, 0), form(1, 0, -2), form(0, 1, -2));
  private static final List<List<BigFraction>> VERTICES =
      List.of(numbers(0, 0), numbers(2, 0), numbers(2, 2), numbers(0, 2));
  private static final List<List<Integer>> CORNERS = List.of(List.of(0, 1, 2), List.of(0, 2, 3));
  private static final List<Mesh.TileCover> SAME =
      List.of(
          new Mesh.TileCover(List.of(0), Optional.empty()),
          new Mesh.TileCover(List.of(1), Optional.empty()));

  /** |x - y| = 2 relu(x - y) - (x - y). */
  private static final Circuit RELUS =
      new Circuit(2, List.of(Extremum.relu(RISE)), List.of(form(-1, 1, 2, 0)));

  private static final Mesh.Polygons POLYGONS =
      new Mesh.Polygons(TRIANGLES, SQUARE, numbers(1, 0.5));

  private record Statement(List<Region> regions, List<Affine> domain, Circuit circuit) {
    Statement check(Mesh mesh) {
      MeshCheck.check(regions, domain, circuit, mesh, Budget.UNLIMITED);
      return this;
    }

    void assertTrue() {
      for (List<BigFraction> point : grid(2, -1, 3)) {
        for (Region region : regions) {
          if (Stream.concat(domain.stream(), region.halfSpaces().stream())
              .allMatch(side -> at(point, side).signum() <= 0)) {
            assertThat(circuit.evaluate(point))
                .isEqualTo(region.maps().stream().map(map -> at(point, map)).toList());
          }
        }
      }
    }

    private static BigFraction at(List<BigFraction> point, Affine form) {
      return form.evaluate(i -> i >= 0 && i < point.size() ? point.get(i) : BigFraction.ZERO);
    }
  }

  private record OnPolygons(Statement statement, Mesh mesh) {
    Statement check() {
      return statement.check(mesh);
    }
  }

  private record OnSimplices(
      Circuit circuit,
      List<Region> simplices,
      List<List<BigFraction>> vertices,
      List<List<Integer>> corners,
      List<Mesh.Support> supports) {
    Statement check() {
      Triangulation mesh =
          Triangulation.of(simplices, vertices, corners, Budget.UNLIMITED)
              .orElseThrow(() -> new Rejection("no triangulation"));
      return new Statement(simplices, List.of(), circuit)
          .check(new Mesh(new Mesh.Simplices(mesh, supports), SAME));
    }
  }

  @Test
  void twoHiddenLayers() {
    assertSound(new OnPolygons(new Statement(TRIANGLES, SQUARE, RELUS), new Mesh(POLYGONS, SAME)));
  }

  /** The function is 0 on the diagonal, which lies in the lower triangle and agrees with it. */
  @Test
  void aFlatRegionWithAnotherMap() {
    List<Affine> sides = List.of(RISE, RISE.negate());
    Cover cover =
        new Cover(
            Optional.empty(), List.of(new Cover.Within(0, Collections.nCopies(5, Farkas.NONE))));
    Mesh mesh = new Mesh(POLYGONS, List.of(new Mesh.TileCover(List.of(0), Optional.of(cover))));
    List<Region> zero = List.of(new Region(sides, List.of(Affine.ZERO)));
    assertSound(new OnPolygons(new Statement(zero, SQUARE, RELUS), mesh));

    List<Region> one = List.of(new Region(sides, List.of(form(0, 0, 1))));
    assertRejected("reaches outside", () -> new Statement(one, SQUARE, RELUS).check(mesh));
  }

  @Test
  void aMax() {
    Gate max = new Extremum(Extremum.Kind.MAX, List.of(RISE, RISE.negate()));
    assertSound(
        new Circuit(2, List.of(max), List.of(Affine.ofVariable(2))),
        new Mesh.Support(OptionalInt.empty(), List.of(0, 1)));
  }

  @Test
  void aSumOfHats() {
    Affine half = RISE.times(BigFraction.of(1, 2));
    assertSound(
        new Circuit(
            2,
            List.of(Extremum.relu(half), Extremum.relu(half.negate())),
            List.of(form(0, 0, 2, 2, 0))),
        new Mesh.Support(OptionalInt.of(1), List.of()),
        new Mesh.Support(OptionalInt.of(3), List.of()));
  }

  @Test
  void simplicesThatJumpOrOverlapAreNoTriangulation() {
    Region raised = new Region(UPPER.halfSpaces(), List.of(form(-1, 1, 1e-300)));
    assertThat(Triangulation.of(List.of(LOWER, raised), VERTICES, CORNERS, Budget.UNLIMITED))
        .isEmpty();

    // Two copies with vertices of their own share no facet, so only the count at a point tells.
    List<List<BigFraction>> twice =
        Stream.concat(VERTICES.stream().limit(3), VERTICES.stream().limit(3)).toList();
    List<List<Integer>> apart = List.of(List.of(0, 1, 2), List.of(3, 4, 5));
    assertThat(Triangulation.of(List.of(LOWER, LOWER), twice, apart, Budget.UNLIMITED)).isEmpty();
  }

  @Test
  void simplicesWithANotchAreNoTriangulation() {
    // The triangle (0, 0), (2, 2), (3, 5) makes the vertex (2, 2) reflex.
    Region spike =
        new Region(List.of(form(3, -1, -4), form(-5, 3, 0), RISE), List.of(RISE.negate()));
    List<List<BigFraction>> vertices =
        List.of(numbers(0, 0), numbers(2, 0), numbers(2, 2), numbers(3, 5));
    assertThat(Triangulation.of(List.of(LOWER, spike), vertices, CORNERS, Budget.UNLIMITED))
        .isEmpty();
  }

  private static void assertSound(OnPolygons valid) {
    Damage.assertRejectedOrTrue(valid, OnPolygons::check, Statement::assertTrue);
  }

  private static void assertSound(Circuit circuit, Mesh.Support... supports) {
    OnSimplices valid = new OnSimplices(circuit, TRIANGLES, VERTICES, CORNERS, List.of(supports));
    Damage.assertRejectedOrTrue(valid, OnSimplices::check, Statement::assertTrue);
  }
}
