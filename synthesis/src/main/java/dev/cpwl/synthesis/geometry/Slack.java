package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.ir.Numbers;
import org.apache.commons.numbers.fraction.BigFraction;

/** How far one form may rise above another: an exact number, and the doubles on either side. */
public record Slack(BigFraction exact, double below, double above) {
  public static final Slack NONE = of(BigFraction.ZERO);

  public static Slack of(BigFraction exact) {
    return new Slack(exact, Numbers.roundDown(exact), Numbers.roundUp(exact));
  }
}
