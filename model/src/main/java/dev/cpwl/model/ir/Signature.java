package dev.cpwl.model.ir;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What a caller sees of a function.
 *
 * @param packageName empty for none
 * @param doc the doc comment's text without its stars; empty for none
 * @param vectorResult whether the result was written as a vector, even of one element
 * @param span the function's name
 */
public record Signature(
    String packageName,
    String name,
    String doc,
    List<Parameter> parameters,
    int outputs,
    boolean vectorResult,
    Span span) {
  public Signature {
    parameters = List.copyOf(parameters);
  }

  /** A scalar, whose size is 1, or a vector. */
  public record Parameter(String name, int size, boolean vector) {}

  /** The number of inputs once vectors are spread out. */
  public int inputs() {
    return parameters.stream().mapToInt(Parameter::size).sum();
  }

  /** A name per input, such as {@code a} and {@code x[0]}. */
  public List<String> inputNames() {
    return parameters.stream().flatMap(p -> names(p.name(), p.size(), p.vector())).toList();
  }

  /** A name per output: the function's, with an index if the result is a vector. */
  public List<String> outputNames() {
    return names(name, outputs, vectorResult).toList();
  }

  /** A point for people, such as {@code x = 1, y = 0.5}. */
  public String describe(List<BigFraction> point) {
    List<String> names = inputNames();
    return IntStream.range(0, point.size())
        .mapToObj(i -> names.get(i) + " = " + Numbers.format(point.get(i)))
        .collect(Collectors.joining(", "));
  }

  private static Stream<String> names(String name, int size, boolean vector) {
    return vector ? IntStream.range(0, size).mapToObj(i -> name + "[" + i + "]") : Stream.of(name);
  }
}
