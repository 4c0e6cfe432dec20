package dev.cpwl.check.circuits;

import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.interval;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Forms;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StableGatesTest {
  /** relu(relu(x) - x - c), whose inner sum is at most 1 - c on [-1, 2]. Intervals give 3 - c. */
  private static Circuit cancelling(double c) {
    return new Circuit(
        1,
        List.of(Extremum.relu(form(1, 0)), Extremum.relu(form(-1, 1, -c))),
        List.of(Affine.ofVariable(2)));
  }

  @Test
  void aNeuronThatIsNeverOnGoesWithWhatOnlyItReads() {
    Circuit pruned = StableGates.drop(cancelling(1.001), List.of(interval(-1, 2)));
    assertThat(pruned).isEqualTo(new Circuit(1, List.of(), List.of(Affine.ZERO)));
  }

  @Test
  void aNeuronThatIsOnByAHairStays() {
    Circuit circuit = cancelling(Math.nextDown(1.0));
    assertThat(StableGates.drop(circuit, List.of(interval(-1, 2)))).isSameAs(circuit);
  }

  @Test
  void randomCircuitsKeepTheirValuesOnTheBox() {
    Random random = new Random(1);
    List<Interval> box = List.of(interval(0, 1), interval(0, 1));
    int dropped = 0;
    for (int trial = 0; trial < 200; trial++) {
      List<Gate> gates = new ArrayList<>();
      while (gates.size() < 5) {
        gates.add(
            new Extremum(
                Extremum.Kind.values()[random.nextInt(2)],
                IntStream.range(0, 2 + random.nextInt(2))
                    .mapToObj(i -> randomForm(random, 2 + gates.size()))
                    .toList()));
      }
      Circuit circuit = new Circuit(2, gates, List.of(randomForm(random, 7)));
      Circuit pruned = StableGates.drop(circuit, box);
      dropped += gates.size() - pruned.gates().size();
      assertThat(Forms.grid(2, 0, 1))
          .allSatisfy(x -> assertThat(pruned.evaluate(x)).isEqualTo(circuit.evaluate(x)));
    }
    assertThat(dropped).isPositive();
  }

  private static Affine randomForm(Random random, int signals) {
    return form(random.ints(signals + 1L, -2, 3).asDoubleStream().toArray());
  }
}
