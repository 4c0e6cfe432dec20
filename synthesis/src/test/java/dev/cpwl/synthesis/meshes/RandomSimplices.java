package dev.cpwl.synthesis.meshes;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.mutants.Mutants;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Random values on a simplex that is split again and again, at points inside it or on its faces.
 */
final class RandomSimplices {
  private final Random random;
  private final int inputs;
  private final int outputs;
  private final Map<List<BigFraction>, List<BigFraction>> values = new HashMap<>();
  private List<Simplex> mesh;

  /** The corners, and for each the form that is 1 there and 0 at the others. */
  private record Simplex(List<List<BigFraction>> corners, List<Affine> shares) {}

  RandomSimplices(long seed, int inputs, int splits) {
    this.random = new Random(seed);
    this.inputs = inputs;
    this.outputs = 1 + random.nextInt(2);
    List<Affine> shares =
        new ArrayList<>(IntStream.range(0, inputs).mapToObj(Affine::ofVariable).toList());
    shares.add(shares.stream().reduce(Affine.of(BigFraction.ONE), Affine::minus));
    List<List<BigFraction>> corners =
        IntStream.rangeClosed(0, inputs)
            .mapToObj(
                corner ->
                    IntStream.range(0, inputs)
                        .mapToObj(axis -> BigFraction.of(axis == corner ? 1 : 0))
                        .toList())
            .toList();
    mesh = List.of(new Simplex(corners, shares));
    for (int i = 0; i < splits; i++) {
      List<BigFraction> point = point();
      mesh = mesh.stream().flatMap(simplex -> split(simplex, point)).toList();
    }
  }

  List<Region> regions() {
    return mesh.stream()
        .map(
            simplex ->
                new Region(
                    simplex.shares.stream().map(Affine::negate).toList(),
                    IntStream.range(0, outputs)
                        .mapToObj(output -> affineMap(simplex, output))
                        .toList()))
        .toList();
  }

  /** A point of a simplex, which is often on one of its faces. */
  List<BigFraction> point() {
    List<List<BigFraction>> corners = mesh.get(random.nextInt(mesh.size())).corners;
    int[] parts = random.ints(inputs + 1, 0, 4).toArray();
    parts[random.nextInt(parts.length)]++;
    int total = IntStream.of(parts).sum();
    return IntStream.range(0, inputs)
        .mapToObj(
            axis ->
                IntStream.range(0, parts.length)
                    .mapToObj(i -> corners.get(i).get(axis).multiply(parts[i]).divide(total))
                    .reduce(BigFraction.ZERO, BigFraction::add))
        .toList();
  }

  private Affine affineMap(Simplex simplex, int output) {
    Affine.Sum map = Affine.sum();
    for (int corner = 0; corner <= inputs; corner++) {
      List<BigFraction> value =
          values.computeIfAbsent(
              simplex.corners.get(corner),
              unseen -> random.ints(outputs, -9, 10).mapToObj(BigFraction::of).toList());
      map.add(value.get(output), simplex.shares.get(corner));
    }
    return map.build();
  }

  private static Stream<Simplex> split(Simplex simplex, List<BigFraction> point) {
    List<BigFraction> at = simplex.shares.stream().map(f -> f.evaluate(point::get)).toList();
    if (at.stream().anyMatch(share -> share.signum() < 0)) {
      return Stream.of(simplex);
    }
    return IntStream.range(0, at.size())
        .filter(corner -> at.get(corner).signum() > 0)
        .mapToObj(
            corner -> {
              Affine own = simplex.shares.get(corner).times(at.get(corner).reciprocal());
              return new Simplex(
                  Mutants.replaced(simplex.corners, corner, point),
                  IntStream.range(0, at.size())
                      .mapToObj(
                          i ->
                              i == corner ? own : simplex.shares.get(i).minus(own.times(at.get(i))))
                      .toList());
            });
  }
}
