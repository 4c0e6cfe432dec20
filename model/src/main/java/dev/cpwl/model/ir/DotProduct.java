package dev.cpwl.model.ir;

import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An exact sum of products that is being added up. It is kept over a common denominator and reduced
 * only at the end, which for decimals spares nearly every gcd.
 */
public final class DotProduct {
  private BigInteger numerator = BigInteger.ZERO;
  private BigInteger denominator = BigInteger.ONE;

  public void add(BigFraction a, BigFraction b) {
    if (a.signum() == 0 || b.signum() == 0) {
      return;
    }
    BigInteger top = a.getNumerator().multiply(b.getNumerator());
    BigInteger bottom = a.getDenominator().multiply(b.getDenominator());
    if (bottom.equals(denominator)) {
      numerator = numerator.add(top);
      return;
    }
    BigInteger[] ratio = denominator.divideAndRemainder(bottom);
    if (ratio[1].signum() == 0) {
      numerator = numerator.add(top.multiply(ratio[0]));
      return;
    }
    BigInteger shared = bottom.gcd(ratio[1]);
    BigInteger missing = bottom.divide(shared);
    numerator = numerator.multiply(missing).add(top.multiply(denominator.divide(shared)));
    denominator = denominator.multiply(missing);
  }

  public BigFraction value() {
    return denominator.equals(BigInteger.ONE)
        ? BigFraction.of(numerator)
        : BigFraction.of(numerator, denominator);
  }
}
