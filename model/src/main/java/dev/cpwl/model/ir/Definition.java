package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A public function whose names, shapes and linearity are checked: the parser's result. Whether it
 * is defined and continuous on its domain is for synthesis to decide.
 *
 * @param halfSpaces forms of the inputs, all at most 0 on the declared domain
 * @param domainSpan the {@code domain} statement, or the function's name if it has none
 * @param tolerance at least 0
 * @param cracks what {@code cracks} declares: a width of at least 0 for each input
 */
public record Definition(
    Signature signature,
    Graph graph,
    List<Affine> halfSpaces,
    Span domainSpan,
    BigFraction tolerance,
    Optional<List<BigFraction>> cracks,
    Lets lets) {
  public Definition {
    halfSpaces = List.copyOf(halfSpaces);
    cracks = cracks.map(List::copyOf);
    if (cracks.isPresent() && cracks.get().size() != graph.inputs()) {
      throw new IllegalArgumentException(
          cracks.get().size() + " crack widths for " + graph.inputs() + " inputs");
    }
  }

  /** A function that has no {@code let}. */
  public Definition(
      Signature signature,
      Graph graph,
      List<Affine> halfSpaces,
      Span domainSpan,
      BigFraction tolerance,
      Optional<List<BigFraction>> cracks) {
    this(signature, graph, halfSpaces, domainSpan, tolerance, cracks, Lets.NONE);
  }

  /** One that declares no {@code cracks} either. */
  public Definition(
      Signature signature,
      Graph graph,
      List<Affine> halfSpaces,
      Span domainSpan,
      BigFraction tolerance) {
    this(signature, graph, halfSpaces, domainSpan, tolerance, Optional.empty());
  }

  /** How far an uncovered point may be from a case, per input: as declared, or the tolerance. */
  public List<BigFraction> crackWidths() {
    return cracks.orElseGet(() -> Collections.nCopies(graph.inputs(), tolerance));
  }

  /**
   * Whether it allows neither an error nor a crack, so that all its code is the function itself.
   */
  public boolean isExact() {
    return tolerance.signum() == 0 && crackWidths().stream().allMatch(width -> width.signum() == 0);
  }

  /** This with another tolerance, which the crack widths follow unless they are declared. */
  public Definition withTolerance(BigFraction value) {
    return new Definition(signature, graph, halfSpaces, domainSpan, value, cracks, lets);
  }

  /** This with a declared crack width for each input. */
  public Definition withCracks(List<BigFraction> widths) {
    return new Definition(
        signature, graph, halfSpaces, domainSpan, tolerance, Optional.of(widths), lets);
  }

  /** This with other half-spaces in place of its own. */
  public Definition withHalfSpaces(List<Affine> forms) {
    return new Definition(signature, graph, forms, domainSpan, tolerance, cracks, lets);
  }

  /** This with some more half-spaces, which were written at a place. */
  public Definition narrowed(List<Affine> forms, Span place) {
    List<Affine> all = Stream.concat(halfSpaces.stream(), forms.stream()).distinct().toList();
    return new Definition(signature, graph, all, place, tolerance, cracks, lets);
  }

  /** This under another signature, with the same inputs and outputs. */
  public Definition withSignature(Signature other) {
    return new Definition(other, graph, halfSpaces, domainSpan, tolerance, cracks, lets);
  }

  /** This with another graph over the same inputs. */
  public Definition withGraph(Graph other) {
    return new Definition(signature, other, halfSpaces, domainSpan, tolerance, cracks, Lets.NONE);
  }
}
