package dev.cpwl.benchmarks.synthesis;

import dev.cpwl.benchmarks.inputs.Inputs;
import dev.cpwl.benchmarks.inputs.Smooth;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.Simplified;
import dev.cpwl.model.ir.Numbers;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Prints what {@code simplify} leaves of a table, a grid and a controller, beside two other counts
 * of the table's segments, and draws docs/simplify.svg from the project's root. Each input has a
 * range of 1.
 */
public final class Simplifications {
  private static final List<String> INPUTS = List.of("smooth_table", "smooth_grid", "two_masses");
  private static final double[] PERCENTS = {0.1, 0.3, 0.5, 1, 3, 10};

  private Simplifications() {}

  public static void main(String[] arguments) throws IOException {
    Chart chart =
        new Chart(
            Chart.Axis.logarithmic("allowed error, in % of the range", 0.1, 0.3, 1, 3, 10),
            Chart.Axis.logarithmic("hidden neurons", 3, 10, 30, 100, 300, 1000, 3000, 10_000));
    Table.header("input", "error, %", "of", "before", "after", "neurons before", "after", "CPU, s");
    for (String input : INPUTS) {
      chart.draw(input, neurons(input));
    }
    chart.write(Path.of("docs", "simplify.svg"));
    System.out.println();
    Table.header("error, %", "simplify", "lower bound", "Douglas-Peucker");
    for (double percent : PERCENTS) {
      Simplified table =
          new CpwlCompiler().compile(Inputs.text(INPUTS.get(0))).simplify(share(percent));
      Segments segments = new Segments(Smooth.xs(), Smooth.ys(), share(percent));
      Table.row(
          Numbers.format(percent),
          table.size().orElseThrow().after() - 1,
          segments.lowerBound(),
          segments.douglasPeucker());
    }
  }

  /** Each time runs from the source's text to the proved result. */
  private static NavigableMap<Double, Long> neurons(String input) {
    NavigableMap<Double, Long> neurons = new TreeMap<>();
    String text = Inputs.text(input);
    for (double percent : PERCENTS) {
      double start = cpuSeconds();
      Simplified result = new CpwlCompiler().compile(text).simplify(share(percent));
      double seconds = cpuSeconds() - start;
      Simplified.Size size = result.size().orElseThrow();
      Table.row(
          input,
          Numbers.format(percent),
          size.unit(),
          size.before(),
          size.after(),
          result.neuronsBefore(),
          result.neuronsAfter(),
          seconds);
      neurons.put(percent, result.neuronsAfter());
    }
    return neurons;
  }

  private static double cpuSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }

  private static double share(double percent) {
    return BigDecimal.valueOf(percent).movePointLeft(2).doubleValue();
  }
}
