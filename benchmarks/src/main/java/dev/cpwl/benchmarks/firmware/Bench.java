package dev.cpwl.benchmarks.firmware;

import dev.cpwl.compiler.JavaSource;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A folder in which the C files of one controller are built and measured, all on the same points.
 */
final class Bench {
  /** A processor cannot learn the branches of so many. */
  private static final int UNIFORM = 32_768;

  private static final int MILLISECONDS = 500;
  private static final String M4 =
      "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard -ffreestanding -nostdlib";
  private static final Path BOARDS = Path.of("examples/firmware/boards").toAbsolutePath();

  private final Path folder;
  private final String flags;

  /** A folder below the bench's with a C file, and the name of the function to call in it. */
  record Entrant(String name, String file, String function) {}

  /** The fastest time of a call, and the largest error. */
  record Timing(double nanoseconds, double error) {}

  Bench(Path folder, Controller controller) throws IOException {
    this.folder = Files.createDirectories(folder).toAbsolutePath();
    this.flags =
        "-std=c99 -O2 -I. -DINPUTS=%d -DOUTPUTS=%d -DUNIFORM=%d -DMILLISECONDS=%d"
            .formatted(controller.inputs(), controller.outputs(), UNIFORM, MILLISECONDS);
    List<double[]> points =
        Stream.concat(controller.uniformPoints().limit(UNIFORM), controller.centres()).toList();
    Stream<double[]> expected =
        points.stream().map(point -> controller.outputsAt(point).orElseThrow());
    Files.writeString(
        folder.resolve("points.h"),
        CArrays.floats("POINTS", points.stream().flatMapToDouble(Arrays::stream))
            + CArrays.floats("EXPECTED", expected.flatMapToDouble(Arrays::stream)));
    ByteBuffer uniform = ByteBuffer.allocate(Float.BYTES * UNIFORM * controller.inputs());
    points.stream()
        .limit(UNIFORM)
        .flatMapToDouble(Arrays::stream)
        .forEach(x -> uniform.putFloat((float) x));
    Files.write(folder.resolve("points"), uniform.array());
    for (String name : List.of("count.c", "time.c", "row.h")) {
      copy(name, folder);
    }
    for (String name : List.of("board.h", "cortex-m4.c", "cortex-m4.ld")) {
      Files.copy(BOARDS.resolve(name), folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    }
  }

  Path folderOf(String entrant) throws IOException {
    return Files.createDirectories(folder.resolve(entrant));
  }

  Entrant baseline(String name, String tables) throws IOException {
    copy(name + ".c", folderOf(name));
    Files.writeString(folderOf(name).resolve("tables.h"), tables);
    return new Entrant(name, name + ".c", "evaluate");
  }

  /** The bytes of code and data for a Cortex-M4. */
  long bytes(Entrant entrant) throws IOException {
    run(M4 + " " + sources(entrant) + " -c -o law.o");
    String sizes = run("arm-none-eabi-size law.o").lines().toList().get(1).strip();
    return Long.parseLong(sizes.split("\\s+", -1)[3]);
  }

  /** The most instructions that a call takes on a Cortex-M4. */
  long instructions(Entrant entrant) throws IOException {
    run(M4 + " " + sources(entrant) + " count.c cortex-m4.c -T cortex-m4.ld -o count.elf");
    return Long.parseLong(
        run(
            "qemu-system-arm -M mps2-an386 -display none -semihosting -icount shift=10 -kernel count.elf"));
  }

  /** Builds the program that {@link #time} runs. */
  void build(Entrant entrant) throws IOException {
    run("gcc " + sources(entrant) + " time.c -lm -o " + entrant.name + "/time");
  }

  Timing time(Entrant entrant) throws IOException {
    String[] figures = run("env " + entrant.name + "/time").split(" ", -1);
    return new Timing(Double.parseDouble(figures[0]), Double.parseDouble(figures[1]));
  }

  /** The nanoseconds of a call to a compiled class, in a JVM of its own. */
  double time(Entrant entrant, JavaSource twin) throws IOException {
    return Double.parseDouble(
        run(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + entrant.name,
                "-Dclass=" + twin.qualifiedName(),
                JavaTiming.class.getName(),
                "points",
                String.valueOf(3 * MILLISECONDS))));
  }

  private String sources(Entrant entrant) {
    return flags + " -DEVALUATE=" + entrant.function + " " + entrant.name + "/" + entrant.file;
  }

  private String run(String command) throws IOException {
    return run(List.of(command.split(" ")));
  }

  private String run(List<String> command) throws IOException {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(command + " failed:\n" + output);
    }
    return output.strip();
  }

  private static void copy(String resource, Path to) throws IOException {
    try (InputStream text = Bench.class.getResourceAsStream(resource)) {
      Files.copy(text, to.resolve(resource), StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
