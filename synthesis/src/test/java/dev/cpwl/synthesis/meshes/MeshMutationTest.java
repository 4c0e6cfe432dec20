package dev.cpwl.synthesis.meshes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Triangulations;
import dev.cpwl.synthesis.mutants.Mutants;
import dev.cpwl.synthesis.mutants.Tally;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/**
 * Spoils a circuit, its regions or its evidence. Whatever the checker still accepts must be true,
 * which is decided exactly by cutting each region at every gate.
 */
class MeshMutationTest {
  private static final int MUTANTS_PER_CLAIM = 250;

  @Test
  void twoHiddenLayers() {
    mutate(
        16,
        seed -> {
          RandomPlanes random = new RandomPlanes(seed, 3);
          return Claim.of(random.regions(), random.domain(), 2, 3);
        });
  }

  @Test
  void aDifferenceOfMaxes() {
    mutate(6, seed -> simplices(seed, Integer.MAX_VALUE));
  }

  @Test
  void aSumOfHats() {
    mutate(6, seed -> simplices(seed, 1));
  }

  private static Claim simplices(long seed, int maxLayers) {
    return Claim.of(new RandomSimplices(seed, 3, 2).regions(), List.of(), 3, maxLayers);
  }

  private static void mutate(int claims, LongFunction<Claim> honest) {
    Tally tally = new Tally("meshes");
    for (int seed = 0; seed < claims; seed++) {
      Claim claim = honest.apply(new Random(seed).nextLong());
      assertThat(claim.isAccepted() && isTrue(claim)).isTrue();
      List<Claim> mutants = new ArrayList<>(mutantsOf(claim).toList());
      Collections.shuffle(mutants, new Random(seed));
      for (Claim mutant : mutants.subList(0, Math.min(mutants.size(), MUTANTS_PER_CLAIM))) {
        boolean accepted = mutant.isAccepted();
        tally.add(accepted);
        assertThat(!accepted || isTrue(mutant)).as("%s", mutant).isTrue();
      }
    }
    tally.close(1000);
  }

  private static Stream<Claim> mutantsOf(Claim claim) {
    Mesh mesh = claim.mesh();
    return Stream.of(
            Mutants.of(claim.circuit()).map(claim::with),
            Mutants.each(claim.regions(), Mutants::of).map(claim::with),
            Mutants.shorter(claim.domain())
                .map(wider -> new Claim(claim.regions(), wider, claim.circuit(), mesh)),
            // The evidence is made to agree with a spoilt region, so that only its own check is
            // left.
            Mutants.each(mesh.tiles().list(), Mutants::of)
                .flatMap(tiles -> ofTiles(claim, tiles).stream()),
            Mutants.each(mesh.covers(), cover -> covers(cover, mesh.tiles().list().size()))
                .map(covers -> claim.with(new Mesh(mesh.tiles(), covers))),
            shapes(mesh.tiles()).map(tiles -> claim.with(new Mesh(tiles, mesh.covers()))))
        .flatMap(claims -> claims);
  }

  private static Optional<Claim> ofTiles(Claim claim, List<Region> tiles) {
    List<Mesh.TileCover> covers =
        IntStream.range(0, tiles.size())
            .mapToObj(i -> new Mesh.TileCover(List.of(i), Optional.empty()))
            .toList();
    Mesh.Tessellation honest = claim.mesh().tiles();
    Optional<Mesh.Tessellation> spoilt =
        honest instanceof Mesh.Polygons plane
            ? Optional.of(new Mesh.Polygons(tiles, plane.hull(), plane.anchor()))
            : Triangulations.of(tiles, claim.circuit().inputs(), Budget.UNLIMITED)
                .map(mesh -> new Mesh.Simplices(mesh, ((Mesh.Simplices) honest).supports()));
    return spoilt.map(found -> claim.with(tiles).with(new Mesh(found, covers)));
  }

  private static Stream<Mesh.TileCover> covers(Mesh.TileCover cover, int tiles) {
    return Mutants.each(cover.tiles(), tile -> Stream.of((tile + 1) % tiles))
        .map(others -> new Mesh.TileCover(others, cover.certificate()));
  }

  private static Stream<Mesh.Tessellation> shapes(Mesh.Tessellation tiles) {
    if (tiles instanceof Mesh.Polygons plane) {
      return Stream.concat(
          Stream.concat(Mutants.each(plane.hull(), Mutants::of), Mutants.shorter(plane.hull()))
              .map(hull -> new Mesh.Polygons(plane.list(), hull, plane.anchor())),
          moved(plane.anchor())
              .map(anchor -> new Mesh.Polygons(plane.list(), plane.hull(), anchor)));
    }
    Mesh.Simplices mesh = (Mesh.Simplices) tiles;
    int vertices = mesh.triangulation().vertices().size();
    return Mutants.each(mesh.supports(), support -> patches(support, vertices))
        .map(supports -> new Mesh.Simplices(mesh.triangulation(), supports));
  }

  private static Stream<List<BigFraction>> moved(List<BigFraction> point) {
    return Mutants.each(point, x -> Stream.of(x.add(Mutants.TINY), x.add(100)));
  }

  private static Stream<Mesh.Support> patches(Mesh.Support patch, int vertices) {
    return Stream.concat(
        Stream.of(OptionalInt.empty(), OptionalInt.of((patch.centre().orElse(0) + 1) % vertices))
            .map(centre -> new Mesh.Support(centre, patch.winners())),
        Mutants.each(patch.winners(), winner -> Stream.of(winner == 0 ? 1 : 0))
            .map(winners -> new Mesh.Support(patch.centre(), winners)));
  }

  private static boolean isTrue(Claim claim) {
    int inputs = claim.circuit().inputs();
    List<Affine> signals = IntStream.range(0, inputs).mapToObj(Affine::ofVariable).toList();
    return claim.regions().stream()
        .allMatch(
            region ->
                Polyhedron.space(inputs)
                    .cutBy(
                        Stream.concat(claim.domain().stream(), region.halfSpaces().stream())
                            .map(halfSpace -> Row.of(halfSpace, inputs))
                            .toList())
                    .map(shape -> hasMaps(claim.circuit(), signals, shape, region.maps()))
                    .orElse(true));
  }

  /**
   * Whether a circuit has some affine maps on a shape, where its first signals have the given ones.
   */
  private static boolean hasMaps(
      Circuit circuit, List<Affine> signals, Polyhedron shape, List<Affine> maps) {
    int inputs = circuit.inputs();
    if (signals.size() == inputs + circuit.gates().size()) {
      return IntStream.range(0, maps.size())
          .mapToObj(i -> circuit.outputs().get(i).substitute(signals::get).minus(maps.get(i)))
          .flatMap(gap -> Stream.of(gap, gap.negate()))
          .allMatch(gap -> shape.cut(HalfSpace.of(Row.of(gap, inputs)).complement()).isEmpty());
    }
    Extremum gate = (Extremum) circuit.gates().get(signals.size() - inputs);
    List<Affine> rivals = gate.map(form -> form.substitute(signals::get)).operands();
    BigFraction sign = BigFraction.of(gate.kind() == Extremum.Kind.MAX ? 1 : -1);
    // A function is continuous, so on a full-dimensional shape only its full-dimensional parts
    // count.
    return rivals.stream()
        .distinct()
        .allMatch(
            winner ->
                shape
                    .cutBy(
                        rivals.stream()
                            .map(rival -> Row.of(rival.minus(winner).times(sign), inputs))
                            .toList())
                    .filter(part -> part.isFullDimensional() || !shape.isFullDimensional())
                    .map(
                        part ->
                            hasMaps(
                                circuit,
                                Stream.concat(signals.stream(), Stream.of(winner)).toList(),
                                part,
                                maps))
                    .orElse(true));
  }
}
