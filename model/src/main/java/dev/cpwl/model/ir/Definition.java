package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A public function whose names, shapes and linearity are checked: the parser's result. Whether it
 * is defined and continuous on its domain is for synthesis to decide.
 *
 * @param walls forms of the inputs, all at most 0 on the declared domain
 * @param domainSpan the {@code domain} statement, or the function's name if it has none
 * @param tolerance at least 0
 */
public record Definition(
    Signature signature, Graph graph, List<Affine> walls, Span domainSpan, BigFraction tolerance) {
  public Definition {
    walls = List.copyOf(walls);
  }
}
