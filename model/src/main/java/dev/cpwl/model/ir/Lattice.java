package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A max of mins: the largest over the terms of the smallest of a term's members. */
public record Lattice(List<List<Affine>> terms) {
  public Lattice {
    terms = terms.stream().map(List::copyOf).toList();
    if (terms.isEmpty() || terms.stream().anyMatch(List::isEmpty)) {
      throw new IllegalArgumentException("a lattice needs a term, and a term a member");
    }
  }

  /** The number of members, counted once for each term that has them. */
  public long members() {
    return terms.stream().mapToLong(List::size).sum();
  }

  /** The exact value at a point. */
  public BigFraction evaluate(List<BigFraction> point) {
    return terms.stream()
        .map(
            term ->
                term.stream()
                    .map(member -> member.evaluate(point::get))
                    .reduce(Numbers::min)
                    .orElseThrow())
        .reduce(Numbers::max)
        .orElseThrow();
  }
}
