package dev.cpwl.compiler.incremental;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What one Maven execution or Gradle task read and wrote the last time that it succeeded. Paths in
 * the project are relative to it, so a copy of the project never touches the original's files.
 *
 * @param recipe the digest of the compiler and its options
 * @param entries by source file
 */
record Ledger(String recipe, SortedMap<String, Entry> entries) {
  private static final Gson GSON = new GsonBuilder().setPrettyPrinting().create();

  /**
   * One source file: the digests of it, its imports and data files, the replaced constants that it
   * declares, its classes, and its warnings.
   */
  record Entry(
      SortedMap<String, String> inputs,
      List<String> constants,
      List<Output> outputs,
      List<BuildMessage> warnings) {
    Entry {
      inputs = new TreeMap<>(inputs);
      constants = List.copyOf(constants);
      outputs = List.copyOf(outputs);
      warnings = List.copyOf(warnings);
    }

    Entry with(List<Output> others) {
      return new Entry(inputs, constants, others, warnings);
    }
  }

  /** A generated file, by its place below the source root and by its place in the project. */
  record Output(String name, String file, String digest) {}

  Ledger {
    entries = new TreeMap<>(entries);
  }

  /** A ledger that is missing or damaged is empty: all is then compiled, and nothing deleted. */
  static Ledger read(Path file) {
    Ledger empty = new Ledger("", new TreeMap<>());
    try {
      return Objects.requireNonNullElse(GSON.fromJson(Files.readString(file), Ledger.class), empty);
    } catch (IOException | RuntimeException unusable) {
      return empty;
    }
  }

  String toJson() {
    return GSON.toJson(this);
  }

  Stream<Output> outputs() {
    return entries.values().stream().flatMap(entry -> entry.outputs().stream());
  }
}
