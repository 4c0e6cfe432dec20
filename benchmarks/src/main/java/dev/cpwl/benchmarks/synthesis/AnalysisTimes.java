package dev.cpwl.benchmarks.synthesis;

import dev.cpwl.benchmarks.inputs.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints the times of whole comparisons and searches for properties, from the project's root:
 * {@code AnalysisTimes [LAUNCHER]}.
 */
public final class AnalysisTimes {
  private static final Path INPUTS = Path.of("benchmarks", "target", "inputs");

  /** One input has its properties found, and two are compared. */
  private static final List<List<String>> WORK =
      List.of(
          List.of("net_2_32_32"),
          List.of("net_4_16_16"),
          List.of("net_8_32_32", "net_8_32_32_other"),
          List.of("double_integrator", "double_integrator_net"),
          List.of("plane_1000", "plane_100"));

  private AnalysisTimes() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    String launcher = arguments.length > 0 ? arguments[0] : "bin/cpwl";
    CompileTimes.time(List.of(launcher, "--version")); // A launcher may have to build first.
    Table.header("work", "s");
    for (List<String> inputs : WORK) {
      List<String> verb =
          inputs.size() == 1 ? List.of("stats", "--properties") : List.of("compare");
      List<String> command = new ArrayList<>(List.of(launcher));
      command.addAll(verb);
      for (String input : inputs) {
        command.add(Inputs.file(input, INPUTS).toString());
      }
      Table.row(
          String.join(" ", verb) + " " + String.join(" ", inputs), CompileTimes.time(command));
    }
  }
}
