package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The curve of {@code brackets(x, from, rates)}. It is 0 up to the first bound, and has each rate
 * as its slope from that rate's bound on. Equal bounds make an empty bracket, which adds nothing.
 */
final class Brackets {
  /** What to write for a table whose top bracket has no upper bound. */
  static final String OPEN_TOP =
      "an open top bracket needs no upper bound: write brackets(x, from, rates), where from is the"
          + " column of lower bounds, or is made of the upper ones as in [0, to[0], to[1]]";

  private static final String EXAMPLE = "brackets(x, [0, 1000], [10%, 20%])";

  private Brackets() {}

  static Polyline line(Value from, Value rates, Expr.Call call, Expansion expansion) {
    Span fromSpan = call.arguments().get(1).span();
    List<BigFraction> bounds = CurveTable.numbers(from, fromSpan, "bounds", EXAMPLE);
    List<BigFraction> slopes =
        CurveTable.numbers(rates, call.arguments().get(2).span(), "rates", EXAMPLE);
    if (bounds.size() != slopes.size()) {
      String sizes =
          Words.count(bounds.size(), "bound") + " but " + Words.count(slopes.size(), "rate");
      throw from.shape()
          .misfit(
              rates.shape(),
              Diagnostic.error(Code.TABLE, call.span(), "the brackets have " + sizes),
              "give each rate its bracket's lower bound, as in: "
                  + EXAMPLE
                  + (bounds.size() > slopes.size() ? "; a last rate of 0 ends the brackets" : ""));
    }
    List<BigFraction> xs = new ArrayList<>(List.of(bounds.get(0)));
    List<BigFraction> ys = new ArrayList<>(List.of(BigFraction.ZERO));
    for (int i = 1; i < bounds.size(); i++) {
      BigFraction width = bounds.get(i).subtract(bounds.get(i - 1));
      if (width.signum() < 0) {
        throw Mistake.of(
            Code.TABLE,
            fromSpan,
            "the brackets' bounds must rise, but they fall from "
                + (Numbers.format(bounds.get(i - 1)) + " to " + Numbers.format(bounds.get(i)))
                + (" at bracket " + (i + 1) + " of " + bounds.size()),
            "list the lowest bracket first, and write: " + Builtin.BRACKETS.usage());
      }
      if (width.signum() > 0) {
        BigFraction total = ys.get(ys.size() - 1).add(width.multiply(slopes.get(i - 1)));
        xs.add(bounds.get(i));
        ys.add(expansion.paid(total, call.span()));
      }
    }
    return new Polyline(xs, ys, BigFraction.ZERO, slopes.get(slopes.size() - 1));
  }
}
