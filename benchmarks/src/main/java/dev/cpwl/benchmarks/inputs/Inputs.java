package dev.cpwl.benchmarks.inputs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The benchmarks' inputs by name. Each is one self-contained .cpwl text, the same on every run. */
public final class Inputs {
  private static final Map<String, Supplier<String>> TEXTS = texts();

  /** These are only for the compiler's own time, and are not among the {@link #names}. */
  private static final Map<String, Supplier<String>> LARGE =
      Map.ofEntries(
          Map.entry("terrain_45", () -> Terrain.of(45)),
          Map.entry("terrain_142", () -> Terrain.of(142)),
          Map.entry("terrain_317", () -> Terrain.of(317)),
          Map.entry("two_masses_total", () -> total(text("two_masses"), "-3 <= x <= 3")),
          Map.entry("colour_cube", () -> Surfaces.colours(33)),
          Map.entry("smooth_table", Smooth::table),
          Map.entry("smooth_grid", Smooth::grid),
          Map.entry("grid_1000", () -> Surfaces.grid(2, 1000, true)),
          Map.entry("scattered_100000", () -> Surfaces.scattered(100_000)),
          Map.entry("net_2_32_32", () -> Perceptrons.onCube(0, 2, 32, 32, 1)),
          Map.entry("net_4_16_16", () -> Perceptrons.onCube(0, 4, 16, 16, 1)),
          Map.entry("net_8_32_32", () -> Perceptrons.onCube(0, 8, 32, 32, 1)),
          Map.entry("net_8_32_32_other", () -> Perceptrons.onCube(1, 8, 32, 32, 1)),
          Map.entry(
              "double_integrator_net",
              () -> Imitation.of(text("double_integrator"), Plant.doubleIntegrator(), 64, 64)));

  private Inputs() {}

  /** A controller that must cover a domain, in place of being defined on its regions. */
  private static String total(String map, String domain) {
    return map.replace("    otherwise -> undefined;\n", "")
        .replace("  return ", "  domain " + domain + ";\n  return ");
  }

  private static Map<String, Supplier<String>> texts() {
    Map<String, Supplier<String>> texts = new LinkedHashMap<>();
    texts.put("n1_q32", () -> shallow(1, 32));
    texts.put("n10_q32", () -> shallow(10, 32));
    texts.put("n10_q128", () -> shallow(10, 128));
    for (int points : new int[] {8, 64, 1000, 100_000}) {
      texts.put("table_" + points, () -> Tables.uneven(points));
    }
    texts.put("log_spaced", () -> Tables.logSpaced(5000));
    texts.put("plane_100", () -> Mesh.of(2, 100));
    texts.put("plane_1000", () -> Mesh.of(2, 1000));
    texts.put("cube_60", () -> Mesh.of(3, 60));
    texts.put("grid_2_even", () -> Surfaces.grid(2, 33, true));
    texts.put("grid_2_uneven", () -> Surfaces.grid(2, 33, false));
    texts.put("grid_3_even", () -> Surfaces.grid(3, 17, true));
    texts.put("grid_3_uneven", () -> Surfaces.grid(3, 17, false));
    texts.put("scattered_1000", () -> Surfaces.scattered(1000));
    texts.put("l1_norm_40", () -> "function l1(x[40]) = sum(abs(x));\n");
    texts.put("perceptron_small", () -> Perceptrons.nested(4, 16, 16, 2));
    texts.put("perceptron_large", () -> Perceptrons.nested(16, 128, 128, 4));
    texts.put("double_integrator", () -> ExplicitMpc.of(Plant.doubleIntegrator(), 10, 10));
    texts.put("two_masses", () -> ExplicitMpc.of(Plant.masses(2), 4, 0));
    texts.put("three_masses", () -> ExplicitMpc.of(Plant.masses(3), 4, 0));
    texts.put("two_masses_long", () -> ExplicitMpc.of(Plant.masses(2), 7, 0));
    return Collections.unmodifiableMap(texts);
  }

  public static Set<String> names() {
    return TEXTS.keySet();
  }

  /** The text of an input. */
  public static String text(String name) {
    Supplier<String> text = TEXTS.getOrDefault(name, LARGE.get(name));
    if (text == null) {
      throw new IllegalArgumentException("no input is called " + name + "; there are " + names());
    }
    return text.get();
  }

  /** A named input's file in a folder, which is written unless an earlier run left it there. */
  public static Path file(String name, Path folder) throws IOException {
    Path file = Files.createDirectories(folder).resolve(name + ".cpwl");
    if (Files.notExists(file)) {
      Files.move(Files.writeString(folder.resolve(name + ".part"), text(name)), file);
    }
    return file;
  }

  /**
   * A function of the paper's experiment: a random network of one hidden layer, piece by piece.
   *
   * @param pieces a power of two, if there are at least that many inputs as its logarithm
   */
  public static String shallow(int inputs, int pieces) {
    return Perceptrons.pieceByPiece(inputs, pieces);
  }
}
