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
 * @param resultNames the name that the source gives to each output, all different; empty for none
 */
public record Signature(
    String packageName,
    String name,
    String doc,
    List<Parameter> parameters,
    int outputs,
    boolean vectorResult,
    Span span,
    List<String> resultNames,
    Origin origin) {
  public Signature {
    parameters = List.copyOf(parameters);
    resultNames = List.copyOf(resultNames);
    if (!resultNames.isEmpty() && resultNames.size() != outputs) {
      throw new IllegalArgumentException(resultNames.size() + " names for " + outputs + " outputs");
    }
  }

  /** A function that comes from no file, and whose outputs have no names. */
  public Signature(
      String packageName,
      String name,
      String doc,
      List<Parameter> parameters,
      int outputs,
      boolean vectorResult,
      Span span) {
    this(packageName, name, doc, parameters, outputs, vectorResult, span, List.of(), Origin.NONE);
  }

  /** This with another origin. */
  public Signature withOrigin(Origin other) {
    return new Signature(
        packageName, name, doc, parameters, outputs, vectorResult, span, resultNames, other);
  }

  /** A scalar, whose size is 1, or a vector. */
  public record Parameter(String name, int size, boolean vector) {}

  /** The parameters as they are declared, such as {@code a, x[2]}. */
  public String declaredParameters() {
    return parameters.stream()
        .map(p -> p.vector() ? p.name() + "[" + p.size() + "]" : p.name())
        .collect(Collectors.joining(", "));
  }

  /** The number of inputs once vectors are spread out. */
  public int inputs() {
    return parameters.stream().mapToInt(Parameter::size).sum();
  }

  /** A name per input, such as {@code a} and {@code x[0]}. */
  public List<String> inputNames() {
    return parameters.stream().flatMap(p -> names(p.name(), p.size(), p.vector())).toList();
  }

  /**
   * A name per output: its own, or else the function's, with an index if the result is a vector.
   */
  public List<String> outputNames() {
    return resultNames.isEmpty() ? names(name, outputs, vectorResult).toList() : resultNames;
  }

  /** An element of a vector result for people, such as {@code output 1} or {@code output 'net'}. */
  public String describeOutput(int output) {
    return "output " + (resultNames.isEmpty() ? output : "'" + resultNames.get(output) + "'");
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
