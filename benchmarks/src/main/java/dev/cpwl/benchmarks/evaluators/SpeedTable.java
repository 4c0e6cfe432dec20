package dev.cpwl.benchmarks.evaluators;

import dev.cpwl.benchmarks.evaluators.Stopwatch.Entry;
import dev.cpwl.benchmarks.evaluators.Stopwatch.Reading;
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
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Prints a Markdown row of timings for each input: {@code benchmarks/run evaluators.SpeedTable
 * [--prepare | --reuse] [NAME | FILE.cpwl]...}. The flags run only the compiling, or only the
 * timing.
 */
public final class SpeedTable {
  private static final Path TARGET = Path.of("benchmarks", "target").toAbsolutePath();

  private static final Entry CALL = new Entry("auto", false);
  private static final Entry BATCH = new Entry("auto", true);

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
    List<Entry> forms = otherForms(workload);
    List<Entry> peers = peers(workload);
    Map<Entry, Reading> readings =
        Stopwatch.race(
            workload, Stream.of(List.of(CALL, BATCH), forms, peers).flatMap(List::stream).toList());
    Reading call = Objects.requireNonNull(readings.get(CALL));
    Reading batch = Objects.requireNonNull(readings.get(BATCH));
    Function<Entry, String> versus =
        entry ->
            versus(
                entry, Objects.requireNonNull(readings.get(entry)), entry.batch() ? batch : call);
    return String.format(
        Locale.ROOT,
        "| %s | %s | %s | %s | %.0f | %s | %s |",
        workload.name(),
        workload.description("auto").get(1),
        figure(call.nanos()),
        figure(batch.nanos()),
        Math.max(call.bytes(), batch.bytes()),
        forms.stream().map(versus).collect(Collectors.joining(", ")),
        peers.stream().map(versus).collect(Collectors.joining(", ")));
  }

  /** The forms that give other code than {@code auto} does. */
  private static List<Entry> otherForms(Workload workload) throws IOException {
    List<Entry> forms = new ArrayList<>();
    Set<List<String>> seen = new HashSet<>(Set.of(workload.code("auto")));
    for (String form : List.of("fused", "tree", "relu")) {
      if (workload.has(form) && seen.add(workload.code(form))) {
        forms.add(new Entry(form, false));
      }
    }
    return forms;
  }

  private static List<Entry> peers(Workload workload) {
    return Stream.of(
            Map.entry(new Entry("hand", false), ByHand.JAVA.containsKey(workload.name())),
            Map.entry(new Entry("exp4j", false), ByHand.EXP4J.containsKey(workload.name())),
            Map.entry(new Entry("commons", false), workload.has("table")),
            Map.entry(new Entry("scan", false), workload.has("regions")),
            Map.entry(new Entry("onnx", false), workload.has("model.onnx")),
            Map.entry(new Entry("onnx", true), workload.has("model.onnx")))
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static String versus(Entry entry, Reading other, Reading ours) {
    String name = entry.contender() + (entry.batch() ? " batch" : "");
    return name + " " + figure(other.nanos()) + " (" + figure(other.nanos() / ours.nanos()) + "x)";
  }

  private static String figure(double value) {
    return new BigDecimal(value).round(new MathContext(3)).toPlainString();
  }
}
