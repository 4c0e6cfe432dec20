package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.Polygon;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Region;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A random lattice form in two inputs, and untidy regions for it. The numbers are small, so that
 * lines are often level, parallel, or through one point.
 */
final class RandomPlanes {
  private static final int INPUTS = 2;

  private final Random random;
  private final List<Affine> domain;
  private final Circuit circuit;

  RandomPlanes(long seed, int mostGates) {
    random = new Random(seed);
    // Each half-space has the origin inside, so the domain is full-dimensional. Few half-spaces
    // leave it unbounded.
    domain =
        Stream.generate(() -> line().withConstant(BigFraction.of(-1 - random.nextInt(6))))
            .limit(random.nextInt(6))
            .toList();
    List<Gate> gates = new ArrayList<>();
    for (int left = 1 + random.nextInt(mostGates); left > 0; left--) {
      gates.add(
          new Extremum(
              random.nextBoolean() ? Extremum.Kind.MAX : Extremum.Kind.MIN,
              List.of(form(gates.size()), form(gates.size()))));
    }
    circuit =
        new Circuit(
            INPUTS,
            gates,
            Stream.generate(() -> form(gates.size()).plus(form(gates.size())))
                .limit(1 + random.nextInt(3))
                .toList());
  }

  List<Affine> domain() {
    return domain;
  }

  Circuit circuit() {
    return circuit;
  }

  /** Regions that end at T-junctions, overlap, are flat or empty, and reach past the domain. */
  List<Region> regions() {
    List<Region> regions = new ArrayList<>();
    for (Region piece : pieces()) {
      Affine cut = line();
      switch (random.nextInt(8)) {
        case 0 -> regions.addAll(List.of(cut(piece, cut), cut(piece, cut.negate())));
        case 1 ->
            regions.addAll(
                List.of(cut(piece, cut), cut(piece, cut.plus(BigFraction.ONE).negate())));
        case 2 -> regions.addAll(List.of(piece, cut(piece, cut)));
        case 3 -> regions.addAll(List.of(piece, flat(piece, cut)));
        default -> regions.add(piece);
      }
    }
    Collections.shuffle(regions, random);
    return regions;
  }

  /** The points of the domain whose coordinates are halves, from -4 to 4, and some far ones. */
  List<List<BigFraction>> points() {
    List<List<BigFraction>> points = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      int reach = i < 50 ? 8 : 1000;
      points.add(
          Stream.generate(() -> BigFraction.of(random.nextInt(-reach, reach + 1), 2))
              .limit(INPUTS)
              .toList());
    }
    points.removeIf(point -> domain.stream().anyMatch(w -> w.evaluate(point::get).signum() > 0));
    return points;
  }

  /** Until the last step, a piece's affine maps are those of all its signals. */
  private List<Region> pieces() {
    List<Region> pieces =
        List.of(new Region(List.of(), List.of(Affine.ofVariable(0), Affine.ofVariable(1))));
    for (Gate gate : circuit.gates()) {
      pieces = pieces.stream().flatMap(piece -> split(piece, (Extremum) gate)).toList();
    }
    return pieces.stream()
        .map(
            piece ->
                new Region(
                    piece.halfSpaces(),
                    circuit.outputs().stream().map(f -> f.substitute(piece.maps()::get)).toList()))
        .toList();
  }

  private static Stream<Region> split(Region piece, Extremum gate) {
    List<Affine> maps = gate.map(form -> form.substitute(piece.maps()::get)).operands();
    Affine gap = maps.get(1).minus(maps.get(0));
    Affine firstWins = gate.kind() == Extremum.Kind.MAX ? gap : gap.negate();
    return Stream.of(0, 1)
        .map(
            winner ->
                new Region(
                    with(piece.halfSpaces(), winner == 0 ? firstWins : firstWins.negate()),
                    with(piece.maps(), maps.get(winner))))
        .filter(part -> Polygon.PLANE.cut(part.halfSpaces()).isPresent());
  }

  /** A segment, with affine maps that are right only along it. */
  private static Region flat(Region piece, Affine line) {
    return new Region(
        cut(cut(piece, line), line.negate()).halfSpaces(),
        piece.maps().stream().map(map -> map.plus(line)).toList());
  }

  private static Region cut(Region piece, Affine halfSpace) {
    return new Region(with(piece.halfSpaces(), halfSpace), piece.maps());
  }

  private static List<Affine> with(List<Affine> forms, Affine last) {
    return Stream.concat(forms.stream(), Stream.of(last)).toList();
  }

  private Affine form(int gates) {
    return gates == 0 || random.nextInt(4) == 0
        ? line()
        : line().plus(Affine.ofVariable(INPUTS + random.nextInt(gates)).times(small()));
  }

  private Affine line() {
    Affine form = Affine.of(List.of(small(), small()), small());
    return form.isConstant() ? line() : form;
  }

  private BigFraction small() {
    return BigFraction.of(random.nextInt(-2, 3));
  }
}
