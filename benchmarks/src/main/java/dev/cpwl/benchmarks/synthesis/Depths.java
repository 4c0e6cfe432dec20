package dev.cpwl.benchmarks.synthesis;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Statistics;
import dev.cpwl.synthesis.Synthesis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Draws docs/depths.svg, from the project's root: the neurons that each limit on layers gives. */
public final class Depths {
  private static final List<String> INPUTS = List.of("double_integrator", "cube_60", "two_masses");
  private static final List<Integer> LIMITS = List.of(3, 8, 10, 13, 15, 17, 20, 25, 32);

  private Depths() {}

  public static void main(String[] arguments) throws IOException {
    Chart chart =
        new Chart(
            Chart.Axis.linear("layers", 0, 5, 10, 15, 20, 25, 30, 35),
            Chart.Axis.logarithmic("hidden neurons", 30, 100, 300, 1000, 3000, 10_000));
    for (String input : INPUTS) {
      chart.draw(input, sizes(Subject.named(input)));
    }
    chart.write(Path.of("docs", "depths.svg"));
  }

  /** The fewest neurons for each number of layers that came out. */
  private static NavigableMap<Integer, Long> sizes(Subject subject) {
    NavigableMap<Integer, Long> sizes = new TreeMap<>();
    for (int limit : LIMITS) {
      try {
        Statistics size =
            Synthesis.of(subject.definition(), new CpwlCompiler().withMaxLayers(limit).settings())
                .statistics();
        sizes.merge(size.layerWidths().size() - 1, size.hiddenNeurons(), Math::min);
      } catch (CpwlException tooShallow) {
        System.err.println(tooShallow.diagnostics().get(0).message());
      }
    }
    System.out.println(subject.name() + ": " + sizes);
    return sizes;
  }
}
