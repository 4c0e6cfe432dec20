package dev.cpwl.synthesis.layers;

import dev.cpwl.check.layers.LayerCheck;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Interval;
import java.util.List;

/** Short ways from a circuit to a checked network. */
public final class Layouts {
  private Layouts() {}

  static Layout smallest(Circuit circuit, List<Interval> box) {
    return CompactLayout.smallest(circuit, box, SizeBound.NONE, Budget.UNLIMITED);
  }

  /** The first output as a runtime would work it out. */
  public static double inDoubles(Network network, double... point) {
    double[] values = point;
    for (List<Affine> layer : network.layers()) {
      double[] sums = new double[layer.size()];
      for (int neuron = 0; neuron < sums.length; neuron++) {
        Affine form = layer.get(neuron);
        sums[neuron] = form.constant().doubleValue();
        for (int term = 0; term < form.size(); term++) {
          double sent = values[form.variable(term)];
          sums[neuron] +=
              form.weight(term).doubleValue()
                  * (layer.equals(network.layers().get(0)) ? sent : Math.max(0, sent));
        }
      }
      values = sums;
    }
    return values[0];
  }

  static Network checked(Layout layout, List<Interval> box) {
    Layout.Built built = layout.build(Budget.UNLIMITED);
    LayerCheck.check(layout.circuit(), box, built.network(), built.derivation(), Budget.UNLIMITED);
    return built.network();
  }
}
