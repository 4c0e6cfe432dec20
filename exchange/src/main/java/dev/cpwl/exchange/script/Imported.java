package dev.cpwl.exchange.script;

import dev.cpwl.model.ir.Signature;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The .cpwl source of one function that was read from another format.
 *
 * @param head the text up to the function's first statement
 * @param summary what was read, in a few words
 */
public record Imported(String head, Body body, Signature signature, String summary) {
  /**
   * The text from the first statement on.
   *
   * @param cases the text of each of a solver's regions; empty for a network
   */
  record Body(String opening, List<String> cases, String closing) {}

  public String text() {
    return head + body.opening + String.join("", body.cases) + body.closing;
  }

  /** Whether it is a solver's regions, which meet only up to rounding. */
  public boolean rounded() {
    return !body.cases.isEmpty();
  }

  /**
   * The same function with one more statement, such as {@code tolerance 1e-6}, before its steps.
   */
  public Imported with(String statement) {
    return new Imported(head + "  " + statement + ";\n", body, signature, summary);
  }

  /** The same function with a line of comment before the next statement. */
  public Imported withComment(String line) {
    return new Imported(head + "  // " + line + "\n", body, signature, summary);
  }

  /** The same function, below another declaration. */
  public Imported after(String declaration) {
    return new Imported(declaration + "\n" + head, body, signature, summary);
  }

  /** The same function without some of its regions, which are counted from 0. */
  public Imported without(Set<Integer> regions) {
    List<String> kept =
        IntStream.range(0, body.cases.size())
            .filter(region -> !regions.contains(region))
            .mapToObj(body.cases::get)
            .toList();
    return new Imported(head, new Body(body.opening, kept, body.closing), signature, summary);
  }
}
