package dev.cpwl.benchmarks.evaluators;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A folder with all that the timed JVMs need for one function. */
record Workload(Path folder) {
  static final int BATCH = 4_096;

  /** What follows the name of a set of points, for the outputs at the first few. */
  static final String VALUES = ".values";

  /** The class that another version of the compiler wrote. */
  static final String BASELINE = "baseline";

  /** The class for the function in {@link MixedUnits}. */
  static final String RESCALED = "rescaled";

  /** The folder of the class that extrapolates, and so tests no point against the domain. */
  static final String UNTESTED = "extrapolate";

  String name() {
    return folder.getFileName().toString();
  }

  boolean has(String part) {
    return Files.exists(folder.resolve(part));
  }

  double[][] read(String part) {
    try (ObjectInputStream in =
        new ObjectInputStream(
            new BufferedInputStream(Files.newInputStream(folder.resolve(part))))) {
      return (double[][]) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  void write(String part, double[][] rows) throws IOException {
    try (ObjectOutputStream out =
        new ObjectOutputStream(
            new BufferedOutputStream(Files.newOutputStream(folder.resolve(part))))) {
      out.writeObject(rows);
    }
  }

  /** A generated class's source, without its Javadoc. */
  List<String> code(String variant) throws IOException {
    String name = description(variant).get(0);
    Path file = folder.resolve(variant).resolve(name.replace('.', '/') + ".java");
    return Files.readAllLines(file).stream().filter(line -> !line.startsWith(" *")).toList();
  }

  /** A generated class's name and then its shape. */
  List<String> description(String variant) throws IOException {
    return Files.readAllLines(folder.resolve(variant).resolve("description"));
  }
}
