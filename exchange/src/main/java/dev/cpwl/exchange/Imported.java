package dev.cpwl.exchange;

import dev.cpwl.model.ir.Numbers;
import org.apache.commons.numbers.fraction.BigFraction;

/** The .cpwl source of one function that was read from another format. */
public final class Imported {
  private final String head;
  private final String rest;
  private final String summary;
  private final boolean partition;

  /** Takes the text on each side of the place for a {@code tolerance} statement. */
  Imported(String head, String rest, String summary, boolean partition) {
    this.head = head;
    this.rest = rest;
    this.summary = summary;
    this.partition = partition;
  }

  public String text() {
    return head + rest;
  }

  /** What was read, in a few words. */
  public String summary() {
    return summary;
  }

  /** Whether it is given region by region, and so may need a tolerance. A network never does. */
  public boolean isPartition() {
    return partition;
  }

  /** The same function with a {@code tolerance} statement. */
  public Imported withTolerance(BigFraction tolerance) {
    return new Imported(
        head + "  tolerance " + Numbers.format(tolerance) + ";\n", rest, summary, partition);
  }
}
