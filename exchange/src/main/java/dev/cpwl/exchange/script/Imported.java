package dev.cpwl.exchange.script;

import dev.cpwl.model.ir.Signature;

/**
 * The .cpwl source of one function that was read from another format.
 *
 * @param head the text up to the function's first statement
 * @param rest the text from there on
 * @param summary what was read, in a few words
 * @param rounded whether it is a solver's regions, which meet only up to rounding
 */
public record Imported(
    String head, String rest, Signature signature, String summary, boolean rounded) {
  public String text() {
    return head + rest;
  }

  /**
   * The same function with one more statement, such as {@code tolerance 1e-6}, before its steps.
   */
  public Imported with(String statement) {
    return new Imported(head + "  " + statement + ";\n", rest, signature, summary, rounded);
  }

  /** The same function, below another declaration. */
  public Imported after(String declaration) {
    return new Imported(declaration + "\n" + head, rest, signature, summary, rounded);
  }
}
