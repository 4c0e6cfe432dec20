package dev.cpwl.benchmarks.firmware;

import dev.cpwl.benchmarks.firmware.Bench.Entrant;
import dev.cpwl.benchmarks.inputs.Inputs;
import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.GeneratedCode;
import dev.cpwl.compiler.JavaSource;
import dev.cpwl.compiler.SourceTree;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.Outside;
import dev.cpwl.model.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.tools.ToolProvider;

/**
 * Prints the table of docs/firmware.md, from the project's root: {@code FirmwareTable [INPUT]}. The
 * input is a name or a .cpwl file of one bounded {@code piecewise}, and by default two_masses.
 */
public final class FirmwareTable {
  private static final Path WORK = Path.of("benchmarks/target/firmware");

  /** Entrants take turns, since a shared machine's speed drifts. */
  private static final int TURNS = 4;

  /** An entrant's figures. The times are the least so far. */
  private static final class Row {
    final Entrant entrant;
    final Optional<JavaSource> twin;
    final long bytes;
    final long instructions;
    double error;
    double inC = Double.POSITIVE_INFINITY;
    double inJava = Double.POSITIVE_INFINITY;

    Row(Bench bench, Entrant entrant, Optional<JavaSource> twin) throws IOException {
      this.entrant = entrant;
      this.twin = twin;
      this.bytes = bench.bytes(entrant);
      this.instructions = bench.instructions(entrant);
      bench.build(entrant);
    }

    void time(Bench bench) throws IOException {
      Bench.Timing timing = bench.time(entrant);
      error = timing.error();
      inC = Math.min(inC, timing.nanoseconds());
      if (twin.isPresent()) {
        inJava = Math.min(inJava, bench.time(entrant, twin.get()));
      }
    }

    void print() {
      System.out.printf(
          Locale.ROOT,
          "| %s | %,d | %,d | %,.0f | %s | %.1e |%n",
          entrant.name() + twin.map(code -> ": " + code.shape()).orElse(""),
          bytes,
          instructions,
          inC,
          twin.isPresent() ? Math.round(inJava) : "",
          error);
    }
  }

  private FirmwareTable() {}

  public static void main(String[] arguments) throws IOException {
    String input = arguments.length == 0 ? "two_masses" : arguments[0];
    Path file = input.endsWith(".cpwl") ? Path.of(input) : Inputs.file(input, WORK);
    CpwlCompiler compiler =
        new CpwlCompiler()
            .withTarget(Target.C)
            .withSinglePrecision(true)
            .withOutside(Outside.EXTRAPOLATE);
    Controller controller = Controller.of(compiler.parse(file).definition(Optional.empty()));
    Bench bench = new Bench(WORK, controller);
    List<Row> rows = new ArrayList<>();
    rows.add(new Row(bench, bench.baseline("scan", Baselines.scan(controller)), Optional.empty()));
    rows.add(new Row(bench, bench.baseline("tree", Baselines.tree(controller)), Optional.empty()));
    for (Optimize goal : Optimize.values()) {
      rows.add(
          generated(
              bench,
              goal.name().toLowerCase(Locale.ROOT),
              compiler.withOptimize(goal).compile(file)));
    }
    for (int turn = 0; turn < TURNS; turn++) {
      for (Row row : rows) {
        row.time(bench);
      }
    }
    System.out.println("| code | bytes | most instructions | ns | ns in Java | largest error |");
    System.out.println("| --- | ---: | ---: | ---: | ---: | ---: |");
    rows.forEach(Row::print);
  }

  private static Row generated(Bench bench, String name, CompiledFunction function)
      throws IOException {
    GeneratedCode code = function.code();
    JavaSource twin = function.javaSource();
    new SourceTree().add(code).writeTo(bench.folderOf(name));
    Path source = twin.writeTo(bench.folderOf(name));
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()) != 0) {
      throw new IOException("javac failed on " + source);
    }
    String file =
        code.files().keySet().stream()
            .filter(path -> path.endsWith(".c"))
            .findFirst()
            .orElseThrow();
    return new Row(
        bench, new Entrant(name, file, file.replace(".c", "_evaluate")), Optional.of(twin));
  }
}
