package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The certificates that were found on the fragments of one region. Those fragments start with the
 * same half-spaces, so a certificate that cites none but their common ones serves on all of them. A
 * cache belongs to one task, so that what it holds does not depend on the threads.
 */
final class CertificateCache {
  private record Difference(Row a, Row b) {}

  /** A certificate, and the last half-space that it cites, by index and by identity. */
  private record Entry(Farkas certificate, int index, HalfSpace last) {}

  private final Map<Difference, Entry> entries = new HashMap<>();

  /**
   * A certificate for a bound on {@code a - b} that gives on a cell what it gave when it was found.
   */
  @SuppressWarnings(
      "ReferenceEquality") // cells share a half-space's object just if they share all before it
  Optional<Farkas> find(Row a, Row b, Cell cell) {
    Entry entry = entries.get(new Difference(a, b));
    List<HalfSpace> halfSpaces = cell.halfSpaces();
    return entry != null
            && entry.index < halfSpaces.size()
            && halfSpaces.get(entry.index) == entry.last
        ? Optional.of(entry.certificate)
        : Optional.empty();
  }

  void add(Row a, Row b, Cell cell, Farkas certificate) {
    if (certificate instanceof Farkas.Rounded rounded && certificate != Farkas.NONE) {
      int last = 0;
      for (int index : rounded.indices()) {
        last = Math.max(last, index);
      }
      entries.put(new Difference(a, b), new Entry(certificate, last, cell.halfSpaces().get(last)));
    }
  }
}
