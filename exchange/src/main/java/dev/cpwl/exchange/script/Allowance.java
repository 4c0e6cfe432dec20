package dev.cpwl.exchange.script;

import dev.cpwl.model.Budget;

/** Stops an import early, so that a small file cannot ask for a huge source or endless work. */
public final class Allowance {
  private static final int MAX_NUMBERS = 2_000_000;
  private static final int MAX_STEPS = 20_000_000;

  private final ModelFile file;
  private long numbers;
  private long steps;

  Allowance(ModelFile file) {
    this.file = file;
  }

  /** Counts numbers and values that will be written. */
  public void write(long more) {
    expect(more);
    numbers += more;
  }

  /** Returns if so many more could be written. */
  public void expect(long more) {
    Budget.UNLIMITED.check();
    if (numbers + more > MAX_NUMBERS) {
      throw file.past(MAX_NUMBERS, "weights and biases");
    }
  }

  /** Counts elements that are visited, whether or not they are written. */
  public void visit(long more) {
    steps += more;
    if (steps > MAX_STEPS) {
      throw file.past(MAX_STEPS, "elements read by its nodes");
    }
  }
}
