package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.meshes.Triangulation;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Circuits for a function on simplices. A convex function is the max of its affine maps, and any
 * other f is (f + g) - g for a convex g that bends enough. That is done either on the whole mesh,
 * or round each vertex for its hat.
 */
final class SimplexCircuit {
  /**
   * The two maxes nearly cancel, so to limit the rounding error each may be only this many times as
   * large as the function.
   */
  private static final double WHOLE_LIMIT = 0x1p12;

  /**
   * The same for one hat. It is generous since nothing else is tried, and nearly all hats need far
   * less.
   */
  private static final double HAT_LIMIT = 0x1p30;

  private final Triangulation mesh;

  /** For each output, its value at each vertex. */
  private final List<List<BigFraction>> values;

  private final Budget budget;
  private final List<Gate> gates = new ArrayList<>();
  private final List<Mesh.Support> supports = new ArrayList<>();

  private SimplexCircuit(Triangulation mesh, Budget budget) {
    this.mesh = mesh;
    this.values =
        IntStream.range(0, mesh.simplices().get(0).maps().size()).mapToObj(mesh::values).toList();
    this.budget = budget;
  }

  /** Two maxes take about a quarter of the hats' neurons, so hats are made only for their depth. */
  static Optional<Construction.Tiled> of(Triangulation mesh, int maxLayers, Budget budget) {
    Optional<Construction.Tiled> maxes = new SimplexCircuit(mesh, budget).maxes();
    return maxes
        .filter(found -> Construction.layersOf(found.circuit()) <= maxLayers)
        .or(() -> new SimplexCircuit(mesh, budget).hats())
        .or(() -> maxes);
  }

  /** A max for each output, less one that they share. Its depth grows with the mesh. */
  private Optional<Construction.Tiled> maxes() {
    Star whole = new Star(mesh, OptionalInt.empty());

    Map<Integer, Affine> outputs = new HashMap<>();
    Map<Integer, BigFraction> sizes = new LinkedHashMap<>();
    List<IntFunction<BigFraction>> shrunk = new ArrayList<>();
    for (int output = 0; output < values.size(); output++) {
      List<BigFraction> f = values.get(output);
      if (whole.isConvex(f::get)) {
        outputs.put(output, max(whole, f::get));
      } else if (whole.isConvex(v -> f.get(v).negate())) {
        outputs.put(output, max(whole, v -> f.get(v).negate()).negate());
      } else {
        BigFraction low = f.stream().reduce(Numbers::min).orElseThrow();
        BigFraction high = f.stream().reduce(Numbers::max).orElseThrow();
        BigFraction size = Numbers.round(high.subtract(low), 1, RoundingMode.UP);
        sizes.put(output, size);
        shrunk.add(v -> f.get(v).subtract(low).divide(size));
      }
    }
    if (!sizes.isEmpty()) {
      Optional<IntFunction<BigFraction>> lift = whole.lift(shrunk, WHOLE_LIMIT, budget);
      if (lift.isEmpty()) {
        return Optional.empty();
      }
      IntFunction<BigFraction> g = lift.get();
      Affine shared = max(whole, g);
      sizes.forEach(
          (output, size) -> {
            Affine sum = max(whole, v -> values.get(output).get(v).add(g.apply(v).multiply(size)));
            outputs.put(output, sum.minus(shared.times(size)));
          });
    }
    return Optional.of(
        finish(
            "difference of maxes",
            IntStream.range(0, values.size()).mapToObj(outputs::get).toList()));
  }

  /** A sum of hats, which the outputs share. Its depth grows only with the largest star. */
  private Optional<Construction.Tiled> hats() {

    // The hats add up to 1, so those with the commonest value need not be made.
    List<BigFraction> levels = values.stream().map(SimplexCircuit::commonest).toList();
    List<Affine.Sum> sums = levels.stream().map(level -> Affine.sum().add(level)).toList();
    for (int vertex = 0; vertex < values.get(0).size(); vertex++) {
      int centre = vertex;
      List<BigFraction> weights =
          IntStream.range(0, values.size())
              .mapToObj(output -> values.get(output).get(centre).subtract(levels.get(output)))
              .toList();
      if (weights.stream().anyMatch(weight -> weight.signum() != 0)) {
        Optional<Affine> hat = hat(centre);
        if (hat.isEmpty()) {
          return Optional.empty();
        }
        IntStream.range(0, sums.size()).forEach(i -> sums.get(i).add(weights.get(i), hat.get()));
      }
    }
    return Optional.of(finish("sum of hats", sums.stream().map(Affine.Sum::build).toList()));
  }

  private Optional<Affine> hat(int centre) {
    budget.advance("making hats", centre);
    Star star = new Star(mesh, OptionalInt.of(centre));
    IntFunction<BigFraction> pit = vertex -> BigFraction.of(vertex == centre ? -1 : 0);
    Optional<IntFunction<BigFraction>> lift =
        star.isConvex(pit)
            ? Optional.of(vertex -> BigFraction.ZERO)
            : star.lift(List.of(pit), HAT_LIMIT, budget);
    return lift.map(g -> max(star, g).minus(max(star, v -> g.apply(v).add(pit.apply(v)))))
        .map(cone -> add(Extremum.relu(cone), new Mesh.Support(star.centre(), List.of())));
  }

  private Affine max(Star patch, IntFunction<BigFraction> convex) {
    Map<Affine, Integer> operands = new LinkedHashMap<>();
    List<Integer> winners = new ArrayList<>();
    for (Affine map : patch.maps(convex, budget)) {
      operands.putIfAbsent(map, operands.size());
      winners.add(operands.get(map));
    }
    List<Affine> maps = List.copyOf(operands.keySet());
    return maps.size() == 1
        ? maps.get(0)
        : add(new Extremum(Extremum.Kind.MAX, maps), new Mesh.Support(patch.centre(), winners));
  }

  private Affine add(Gate gate, Mesh.Support patch) {
    gates.add(gate);
    supports.add(patch);
    return Affine.ofVariable(mesh.dimension() + gates.size() - 1);
  }

  private Construction.Tiled finish(String name, List<Affine> outputs) {
    return new Construction.Tiled(
        name, new Circuit(mesh.dimension(), gates, outputs), new Mesh.Simplices(mesh, supports));
  }

  private static BigFraction commonest(List<BigFraction> values) {
    Map<BigFraction, Integer> counts = new LinkedHashMap<>();
    values.forEach(value -> counts.merge(value, 1, Integer::sum));
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
