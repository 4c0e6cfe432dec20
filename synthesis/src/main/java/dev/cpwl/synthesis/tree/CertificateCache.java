package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.FarkasProver.CertifiedBound;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The bounds that were found on the fragments of one region. Those fragments start with the same
 * half-spaces, so a certificate that cites none but their common ones serves on all of them. A
 * cache belongs to one task, so that what it holds does not depend on the threads.
 */
@SuppressWarnings("ReferenceEquality") // cells share a half-space only with all that precede it
final class CertificateCache {
  /** Two rows, compared by identity. It is the key of millions of lookups. */
  private record Difference(Row a, Row b) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Difference that && a == that.a && b == that.b;
    }

    @Override
    public int hashCode() {
      return 31 * a.hashCode() + b.hashCode();
    }
  }

  /** A bound, its cell's box, and the last half-space that it cites, by index and by identity. */
  private record Entry(CertifiedBound bound, Box box, int index, HalfSpace last) {}

  private final Map<Difference, Entry> entries = new HashMap<>();

  /** A bound on {@code a - b} that holds on a cell just as where it was found, or else none. */
  CertifiedBound find(Row a, Row b, Cell cell) {
    Entry entry = entries.get(new Difference(a, b));
    List<HalfSpace> halfSpaces = cell.halfSpaces();
    return entry != null
            && entry.box == cell.box()
            && entry.index < halfSpaces.size()
            && halfSpaces.get(entry.index) == entry.last
        ? entry.bound
        : CertifiedBound.NONE;
  }

  void add(Row a, Row b, Cell cell, CertifiedBound bound) {
    if (bound.certificate() instanceof Farkas.Rounded rounded && rounded != Farkas.NONE) {
      int last = 0;
      for (int index : rounded.indices()) {
        last = Math.max(last, index);
      }
      entries.put(
          new Difference(a, b), new Entry(bound, cell.box(), last, cell.halfSpaces().get(last)));
    }
  }
}
