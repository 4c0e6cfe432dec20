package dev.cpwl.synthesis.meshes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.layers.LayerCheck;
import dev.cpwl.check.meshes.GridCheck;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.layers.Layout;
import dev.cpwl.synthesis.layers.SizeBound;
import dev.cpwl.synthesis.mutants.Mutants;
import dev.cpwl.synthesis.mutants.Tally;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagonalsTest {
  @Property(tries = 40, seed = "1")
  void theNetworkIsTheInterpolation(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int inputs) {
    Random random = new Random(seed);
    Circuit circuit = tables(random, axes(random, random.ints(inputs, 2, 5)), 2);
    Layout.Built built = layOut(circuit).build(Budget.UNLIMITED);
    LayerCheck.check(
        GridCheck.expand(circuit, Diagonals.ofAll(circuit), Budget.UNLIMITED),
        space(circuit),
        built.network(),
        built.derivation(),
        Budget.UNLIMITED);
    for (int i = 0; i < 20; i++) {
      List<BigFraction> point =
          random.ints(inputs, -2, 24).mapToObj(halves -> BigFraction.of(halves, 2)).toList();
      assertThat(built.network().evaluate(point)).isEqualTo(circuit.evaluate(point));
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 30, 1.5", "3, 17, 4"})
  void threeOutputsShareAFewNeuronsForEachPoint(int inputs, int side, double neurons) {
    Random random = new Random(0);
    Circuit circuit = tables(random, axes(random, IntStream.generate(() -> side).limit(inputs)), 3);
    assertThat(layOut(circuit).hiddenNeurons())
        .isLessThanOrEqualTo((long) (neurons * Math.pow(side, inputs)));
  }

  @Property(tries = 12, seed = "2")
  void sketchesCountTheWidthsOfTheWholeNetwork(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 3) int inputs) {
    Random random = new Random(seed);
    Circuit circuit = tables(random, axes(random, random.ints(inputs, 4, 8)), 2);
    assertThat(GridWidths.count(circuit, 0, DiagonalsTest::layOut))
        .hasValue(layOut(circuit).widths());
  }

  @Test
  void theCheckerRejectsEveryMutant() {
    Random random = new Random(0);
    Tally tally = new Tally("grids");
    for (int inputs : new int[] {1, 2, 2, 3}) {
      Circuit circuit = tables(random, axes(random, random.ints(inputs, 2, 5)), 1);
      GridTable table = ((Grid) circuit.gates().get(0)).table();
      Stream<Circuit> otherValues =
          Mutants.each(table.values(), value -> Stream.of(value.add(Mutants.TINY)))
              .map(values -> Diagonals.of(new GridTable(table.axes(), values)));
      for (Circuit mutant : Stream.concat(Mutants.of(Diagonals.of(table)), otherValues).toList()) {
        boolean accepted = isAccepted(circuit, mutant);
        tally.add(accepted);
        assertThat(accepted).as("%s", mutant).isFalse();
      }
    }
    tally.close(500);
  }

  private static boolean isAccepted(Circuit circuit, Circuit proposed) {
    try {
      GridCheck.expand(circuit, List.of(proposed), Budget.UNLIMITED);
      return true;
    } catch (Rejection expected) {
      return false;
    }
  }

  private static Layout layOut(Circuit circuit) {
    return GridLayout.of(circuit, space(circuit), SizeBound.NONE, Budget.UNLIMITED);
  }

  private static List<Interval> space(Circuit circuit) {
    return Collections.nCopies(circuit.inputs(), Interval.ALL);
  }

  /** Uneven axes of whole numbers. */
  private static List<List<BigFraction>> axes(Random random, IntStream sizes) {
    return sizes
        .mapToObj(
            size ->
                Stream.iterate(0, knot -> knot + 1 + random.nextInt(3))
                    .limit(size)
                    .map(BigFraction::of)
                    .toList())
        .toList();
  }

  /** An output for each of some tables over the same axes. */
  private static Circuit tables(Random random, List<List<BigFraction>> axes, int count) {
    GraphBuilder builder = new GraphBuilder(axes.size());
    int points = axes.stream().mapToInt(List::size).reduce(1, Math::multiplyExact);
    List<Affine> outputs =
        Stream.generate(
                () -> random.ints(points, -999, 1000).mapToObj(v -> BigFraction.of(v, 10)).toList())
            .limit(count)
            .map(values -> builder.add(new Grid(builder.inputs(), new GridTable(axes, values))))
            .toList();
    return builder.circuit(outputs);
  }
}
