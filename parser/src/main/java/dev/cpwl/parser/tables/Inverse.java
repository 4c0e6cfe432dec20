package dev.cpwl.parser.tables;

import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Signature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The inverse of a strictly monotone function of one input.
 *
 * @param line the inverse, with its end segments continued
 * @param domain the function's range
 */
public record Inverse(Polyline line, Interval domain) {
  /**
   * Inverts a function where it has a value.
   *
   * @param function a graph of one input and one output
   * @param names what messages call the function and its input, and where they point
   * @param step run for each unit of work, so that it can stop a function with too many pieces
   * @throws CpwlException if the function jumps, has a hole, or takes a value twice
   */
  public static Inverse of(Graph function, Signature names, Runnable step) {
    DefinedPart defined = new DefinedPart(UnivariateTracer.of(function, step), names);
    Polyline line = defined.line();
    defined.requireMonotone(line);
    List<BigFraction> xs = new ArrayList<>(line.ys());
    List<BigFraction> ys = new ArrayList<>(line.xs());
    Optional<BigFraction> first = defined.domain().low().map(line::evaluate);
    Optional<BigFraction> last = defined.domain().high().map(line::evaluate);
    BigFraction left = line.leftSlope().reciprocal();
    BigFraction right = line.rightSlope().reciprocal();
    if (left.signum() > 0) {
      return new Inverse(new Polyline(xs, ys, left, right), new Interval(first, last));
    }
    Collections.reverse(xs);
    Collections.reverse(ys);
    return new Inverse(new Polyline(xs, ys, right, left), new Interval(last, first));
  }
}
