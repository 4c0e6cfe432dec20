package dev.cpwl.benchmarks.evaluators;

import dev.cpwl.benchmarks.inputs.Inputs;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Prints a Markdown row of timings for each input: {@code benchmarks/run evaluators.SpeedTable
 * [--prepare | --reuse] [NAME | FILE.cpwl]...}. The flags run only the compiling, or only the
 * timing.
 */
public final class SpeedTable {
  private static final Path TARGET = Path.of("benchmarks", "target").toAbsolutePath();

  private static final List<String> SMALL = List.of("income_tax", "median", "iron_condor", "max16");

  private static final List<String> GENERATED =
      List.of(
          "table_8",
          "table_64",
          "table_1000",
          "table_100000",
          "log_spaced",
          "n10_q32",
          "l1_norm_40",
          "perceptron_small",
          "perceptron_large",
          "plane_100",
          "cube_60",
          "plane_1000",
          "double_integrator",
          "two_masses",
          "three_masses",
          "two_masses_long");

  private SpeedTable() {}

  public static void main(String[] arguments) throws IOException, RunnerException {
    List<String> inputs = new ArrayList<>(List.of(arguments));
    boolean prepare = !inputs.remove("--reuse");
    boolean time = !inputs.remove("--prepare");
    if (inputs.isEmpty()) {
      inputs.addAll(SMALL);
      inputs.addAll(GENERATED);
    }
    if (prepare) {
      for (String input : inputs) {
        Preparation.prepare(source(input), workload(input));
      }
    }
    if (time) {
      System.out.println("Nanoseconds a point, on Java " + Runtime.version() + "\n");
      System.out.println("| input | auto's shape | call | batch | bytes | other forms | peers |");
      System.out.println("| --- | --- | --- | --- | --- | --- | --- |");
      for (String input : inputs) {
        System.out.println(row(workload(input)));
      }
    }
  }

  private static Path source(String input) throws IOException {
    if (input.endsWith(".cpwl")) {
      return Path.of(input);
    }
    Path folder = Files.createDirectories(TARGET.resolve("inputs"));
    if (!SMALL.contains(input)) {
      return Inputs.file(input, folder);
    }
    Path file = folder.resolve(input + ".cpwl");
    try (InputStream text = SpeedTable.class.getResourceAsStream(input + ".cpwl")) {
      Files.copy(Objects.requireNonNull(text), file, StandardCopyOption.REPLACE_EXISTING);
    }
    return file;
  }

  /** A file's folder keeps the ending, so that it is never taken for a named input. */
  private static Workload workload(String input) {
    return new Workload(TARGET.resolve("evaluators").resolve(Path.of(input).getFileName()));
  }

  private static String row(Workload workload) throws IOException, RunnerException {
    String shape = workload.description("auto").get(1);
    Stopwatch.Reading call = Stopwatch.time(workload, "auto", false);
    Stopwatch.Reading batch = Stopwatch.time(workload, "auto", true);
    StringJoiner forms = new StringJoiner(", ");
    Set<String> shapes = new HashSet<>(Set.of(shape));
    for (String form : List.of("fused", "tree", "relu")) {
      if (workload.has(form)
          && shapes.add(workload.description(form).get(1).replaceFirst(" \\(.*", ""))) {
        forms.add(versus(form, Stopwatch.time(workload, form, false), call));
      }
    }
    StringJoiner peers = new StringJoiner(", ");
    for (String peer : peers(workload)) {
      peers.add(versus(peer, Stopwatch.time(workload, peer, false), call));
    }
    if (workload.has("model.onnx")) {
      peers.add(versus("onnx batch", Stopwatch.time(workload, "onnx", true), batch));
    }
    return String.format(
        Locale.ROOT,
        "| %s | %s | %s | %s | %.0f | %s | %s |",
        workload.name(),
        shape,
        figure(call.nanos()),
        figure(batch.nanos()),
        Math.max(call.bytes(), batch.bytes()),
        forms,
        peers);
  }

  private static List<String> peers(Workload workload) {
    return Stream.of(
            Map.entry("hand", ByHand.JAVA.containsKey(workload.name())),
            Map.entry("exp4j", ByHand.EXP4J.containsKey(workload.name())),
            Map.entry("commons", workload.has("table")),
            Map.entry("scan", workload.has("regions")),
            Map.entry("onnx", workload.has("model.onnx")))
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static String versus(String name, Stopwatch.Reading other, Stopwatch.Reading ours) {
    return name + " " + figure(other.nanos()) + " (" + figure(other.nanos() / ours.nanos()) + "x)";
  }

  private static String figure(double value) {
    return new BigDecimal(value).round(new MathContext(3)).toPlainString();
  }
}
