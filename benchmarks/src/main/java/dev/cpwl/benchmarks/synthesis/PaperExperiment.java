package dev.cpwl.benchmarks.synthesis;

import dev.cpwl.benchmarks.inputs.Inputs;
import dev.cpwl.model.Method;
import dev.cpwl.model.ir.Statistics;
import java.util.List;

/**
 * The paper's experiment, carried on from 32 pieces to 1,024: random networks of one hidden layer,
 * given piece by piece. Arguments are numbers of inputs, by default 1, 10 and 100.
 */
public final class PaperExperiment {
  private static final int MOST_PIECES = 1024;

  private PaperExperiment() {}

  public static void main(String[] arguments) {
    Table.header("n", "q", "Theorem 1", "paper", "optimized", "paper, ms", "optimized, ms");
    for (String argument : arguments.length == 0 ? List.of("1", "10", "100") : List.of(arguments)) {
      int inputs = Integer.parseInt(argument);
      for (int pieces = 1; pieces <= MOST_PIECES; pieces *= 2) {
        Subject subject = Subject.ofText("f", Inputs.shallow(inputs, pieces));
        Subject.Timed paper = subject.time(Method.PAPER);
        Subject.Timed optimized = subject.time(Method.OPTIMIZED);
        Statistics statistics = paper.synthesis().statistics();
        Table.row(
            inputs,
            pieces,
            statistics.listing().orElseThrow().theorems().get(0).get(0).hiddenNeurons(),
            statistics.hiddenNeurons(),
            optimized.synthesis().statistics().hiddenNeurons(),
            1000 * paper.seconds(),
            1000 * optimized.seconds());
      }
    }
  }
}
