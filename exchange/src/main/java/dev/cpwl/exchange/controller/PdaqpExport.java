package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.RegionWriter;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.exchange.script.Script;
import dev.cpwl.exchange.script.Tracking;
import dev.cpwl.exchange.script.WeightedSum;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The binary search tree that pdaqp, ParametricDAQP.jl and CVXPYgen write. Each leaf becomes a
 * region, whose half-spaces are the tests on the way to it, so the regions cover all inputs.
 */
final class PdaqpExport {
  /** Each array's name is the user's prefix and a fixed ending. */
  static final String PLANES = "_halfplanes";

  private static final String MAPS = "_feedbacks";
  private static final String JUMPS = "_jump_list";

  /** A limit of this size stands for none. */
  private static final double NO_LIMIT = 1e30;

  private static final long MAX_HEADER_BYTES = 1_000_000;

  private final CFile file;
  private final String prefix;
  private final int inputs;
  private final int outputs;
  private final List<BigDecimal> planes;
  private final List<BigDecimal> maps;

  /** For each node, the number of its hyperplane or, for a leaf, of its affine map. */
  private final int[] entries;

  private final BinaryTree tree;

  /** Takes the name of the array of hyperplanes. */
  PdaqpExport(CFile file, String name) {
    this.file = file;
    this.prefix = name.substring(0, name.length() - PLANES.length());
    CFile header = header();
    this.inputs = size(header, "_N_PARAMETER");
    this.outputs = size(header, "_N_SOLUTION");
    this.planes = file.array(prefix + PLANES);
    this.maps = file.array(prefix + MAPS);
    this.entries = file.counts(prefix + "_hp_list");
    this.tree =
        BinaryTree.of(file.counts(prefix + JUMPS))
            .filter(found -> found.size() == entries.length)
            .orElseThrow(
                () -> malformed(JUMPS, "is no binary tree of " + entries.length + " nodes"));
    requireRows(PLANES, planes, 1);
    requireRows(MAPS, maps, outputs);
  }

  Imported read(Request request) {
    RegionWriter writer = new RegionWriter(file.file(), request, inputs, Tracking.NONE);
    for (int leaf : tree.leaves()) {
      List<WeightedSum> tests = new ArrayList<>();
      for (int node : tree.pathTo(leaf)) {
        writer.expect((tests.size() + 1L) * (inputs + 1));
        WeightedSum plane = row(PLANES, planes, entries[tree.parent(node)]);
        tests.add(tree.isSecondChild(node) ? plane : plane.negate());
      }
      writer.add(
          "node " + leaf,
          tests,
          IntStream.range(0, outputs)
              .mapToObj(output -> row(MAPS, maps, (long) entries[leaf] * outputs + output))
              .toList());
    }
    List<Optional<BigDecimal>> low = limits("_out_min");
    List<Optional<BigDecimal>> high = limits("_out_max");
    return writer.finishTotal(
        IntStream.range(0, outputs)
            .mapToObj(output -> new RegionWriter.Limits(low.get(output), high.get(output)))
            .toList());
  }

  private WeightedSum row(String ending, List<BigDecimal> array, long row) {
    if (row >= array.size() / (inputs + 1)) {
      throw malformed(ending, "has no row " + row + ", which a node of the tree needs");
    }
    int start = (int) row * (inputs + 1);
    return WeightedSum.of(array.subList(start, start + inputs), array.get(start + inputs));
  }

  private List<Optional<BigDecimal>> limits(String ending) {
    List<BigDecimal> limits =
        file.arrayNames().contains(prefix + ending)
            ? file.array(prefix + ending)
            : Stream.generate(() -> BigDecimal.valueOf(NO_LIMIT)).limit(outputs).toList();
    if (limits.size() != outputs) {
      throw malformed(ending, "must have a number for each of the " + outputs + " outputs");
    }
    return limits.stream()
        .map(limit -> Optional.of(limit).filter(any -> Math.abs(limit.doubleValue()) < NO_LIMIT))
        .toList();
  }

  private void requireRows(String ending, List<BigDecimal> array, int rows) {
    int group = rows * (inputs + 1);
    if (array.size() % group != 0) {
      throw malformed(
          ending, "has %d numbers, but needs a multiple of %d".formatted(array.size(), group));
    }
  }

  /**
   * The file with the sizes. CVXPYgen moves it to the folder {@code include} beside {@code src}.
   */
  private CFile header() {
    if (file.hasMacro(macro("_N_PARAMETER"))) {
      return file;
    }
    Path source = file.file().path();
    String name = ModelFile.shorten(prefix) + ".h";
    ModelFile header =
        Stream.of(source.resolveSibling(name), source.resolveSibling("../include/" + name))
            .filter(Files::isRegularFile)
            .findFirst()
            .map(ModelFile::new)
            .orElseThrow(
                () ->
                    file.file()
                        .malformed(
                            "the header " + name + ", which gives the sizes, is missing",
                            "put it in the same folder as this file"));
    return new CFile(header, header.read(MAX_HEADER_BYTES));
  }

  private int size(CFile header, String ending) {
    int size = header.size(macro(ending));
    if (size < 1 || size > Script.MAX_INPUTS) {
      throw header
          .file()
          .malformed(
              "%s must be defined as a number from 1 to %d"
                  .formatted(ModelFile.shorten(macro(ending)), Script.MAX_INPUTS));
    }
    return size;
  }

  private String macro(String ending) {
    return prefix.toUpperCase(Locale.ROOT) + ending;
  }

  private RuntimeException malformed(String ending, String predicate) {
    return file.file()
        .malformed("the array " + ModelFile.shorten(prefix) + ending + " " + predicate);
  }
}
