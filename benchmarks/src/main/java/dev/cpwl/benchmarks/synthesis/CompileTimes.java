package dev.cpwl.benchmarks.synthesis;

import dev.cpwl.benchmarks.inputs.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Prints the time of the whole {@code bin/cpwl compile}, from the project's root: {@code
 * CompileTimes [--baseline LAUNCHER] [NAME | FILE.cpwl]...}. The baseline is another version's
 * {@code bin/cpwl}.
 */
public final class CompileTimes {
  private static final Path TARGET = Path.of("benchmarks", "target");
  private static final int DIFFERENT = 3;
  private static final int MOST_SECONDS = 180;
  private static final List<String> USUAL =
      List.of(
          "terrain_45",
          "terrain_142",
          "terrain_317",
          "two_masses",
          "two_masses_total",
          "three_masses",
          "two_masses_long",
          "colour_cube",
          "grid_1000",
          "scattered_100000");

  private CompileTimes() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> inputs = new ArrayList<>(List.of(arguments));
    List<String> launchers = new ArrayList<>(List.of("bin/cpwl"));
    int flag = inputs.indexOf("--baseline");
    if (inputs.remove("--baseline")) {
      launchers.add(inputs.remove(flag));
    }
    for (String launcher : launchers) {
      time(launcher, Path.of("examples", "tariff.cpwl")); // A launcher may have to build first.
    }
    Table.header(
        List.of("input", "s", "baseline, s")
            .subList(0, 1 + launchers.size())
            .toArray(String[]::new));
    for (String input : inputs.isEmpty() ? USUAL : inputs) {
      Path file =
          input.endsWith(".cpwl") ? Path.of(input) : Inputs.file(input, TARGET.resolve("inputs"));
      List<Object> row = new ArrayList<>(List.of(input));
      for (String launcher : launchers) {
        row.add(time(launcher, file));
      }
      Table.row(row.toArray());
    }
  }

  /** The seconds, or why there are none. */
  private static Object time(String launcher, Path file) throws IOException, InterruptedException {
    return time(List.of(launcher, "compile", "" + file, "-d", "" + TARGET.resolve("compiled")));
  }

  /** The same for any command. A comparison that finds a difference has done its work. */
  static Object time(List<String> words) throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(words)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    command.environment().put("JAVA_OPTS", "-Xmx2g");
    long start = System.nanoTime();
    Process process = command.start();
    if (!process.waitFor(MOST_SECONDS, TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
      return "over " + MOST_SECONDS;
    }
    return process.exitValue() == 0 || process.exitValue() == DIFFERENT
        ? (Object) ((System.nanoTime() - start) / 1e9)
        : "refused";
  }
}
