package dev.cpwl.exchange;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * A vector expression of the source being written.
 *
 * @param elements an expression per element if the vector has a name, or is a list of names, and so
 *     may be written twice or as a factor; otherwise empty
 */
record Term(String text, int width, List<String> elements) {
  static Term of(String text, int width) {
    return new Term(text, width, List.of());
  }

  static Term named(String name, int width) {
    return new Term(
        name, width, IntStream.range(0, width).mapToObj(i -> name + "[" + i + "]").toList());
  }

  static Term listing(List<String> elements) {
    return new Term("[" + String.join(", ", elements) + "]", elements.size(), elements);
  }

  boolean isNamed() {
    return elements.size() == width;
  }

  /** A built-in function of this vector and some further arguments. */
  Term apply(String function, String... arguments) {
    StringJoiner call = new StringJoiner(", ", function + "(", ")").add(text);
    Arrays.stream(arguments).forEach(call::add);
    return of(call.toString(), width);
  }

  Term plus(Term other) {
    return of(text + " + " + other.text, width);
  }
}
