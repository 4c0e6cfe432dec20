package dev.cpwl.exchange;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import java.math.RoundingMode;
import java.util.Locale;
import org.apache.commons.numbers.fraction.BigFraction;

/** The floating-point type that an exported network's exact weights are rounded to. */
public enum Precision {
  DOUBLE(Double.BYTES),
  FLOAT(Float.BYTES);

  private final int bytes;

  Precision(int bytes) {
    this.bytes = bytes;
  }

  int bytes() {
    return bytes;
  }

  /** The nearest number of this type to a coefficient of a function's network. */
  double round(BigFraction coefficient, Signature function) {
    double rounded = this == FLOAT ? coefficient.floatValue() : coefficient.doubleValue();
    if (Double.isFinite(rounded)) {
      return rounded;
    }
    String size = Numbers.format(Numbers.round(coefficient, 3, RoundingMode.HALF_EVEN));
    throw new CpwlException(
        Diagnostic.error(
                Code.NUMBER_RANGE,
                function.span(),
                "the network of '%s' has the coefficient %s, which is too large for a %s"
                    .formatted(function.name(), size, name().toLowerCase(Locale.ROOT)))
            .withRemedy(
                Double.isFinite(coefficient.doubleValue())
                    ? "export it without --float"
                    : "measure the inputs or outputs in other units"));
  }
}
