package dev.cpwl.exchange;

import dev.cpwl.model.ir.Numbers;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** The .cpwl source of one function that was read from another format. */
public final class Imported {
  private final String head;
  private final String rest;
  private final String summary;
  private final Optional<BigFraction> noise;

  /** Takes the text on each side of the place for a {@code tolerance} statement. */
  Imported(String head, String rest, String summary, Optional<BigFraction> noise) {
    this.head = head;
    this.rest = rest;
    this.summary = summary;
    this.noise = noise;
  }

  public String text() {
    return head + rest;
  }

  /** The same text with a {@code tolerance} statement. */
  public String text(BigFraction tolerance) {
    return head + "  tolerance " + Numbers.format(tolerance) + ";\n" + rest;
  }

  /** What was read, in a few words. */
  public String summary() {
    return summary;
  }

  /**
   * For a partition, the largest tolerance that rounded coefficients could explain: a hundredth of
   * the largest in any law. Empty for a network, which never needs a tolerance.
   */
  public Optional<BigFraction> noise() {
    return noise;
  }
}
