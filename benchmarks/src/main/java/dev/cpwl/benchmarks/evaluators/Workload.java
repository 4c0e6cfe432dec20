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

  String name() {
    return folder.getFileName().toString();
  }

  boolean has(String part) {
    return Files.exists(folder.resolve(part));
  }

  double[][] read(String part) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ObjectInputStream(
            new BufferedInputStream(Files.newInputStream(folder.resolve(part))))) {
      return (double[][]) in.readObject();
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
    Path file =
        folder.resolve(variant).resolve(name.substring(name.lastIndexOf('.') + 1) + ".java");
    return Files.readAllLines(file).stream().filter(line -> !line.startsWith(" *")).toList();
  }

  /** A generated class's name and then its shape. */
  List<String> description(String variant) throws IOException {
    return Files.readAllLines(folder.resolve(variant).resolve("description"));
  }
}
