package dev.cpwl.compiler;

import dev.cpwl.exchange.script.Request;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What to make of a model's file. It is immutable: each {@code with} method gives a new one. */
public final class ImportOptions {
  final Request request;

  final Optional<BigDecimal> tolerance;
  final Optional<Path> property;

  /** Asks for the whole model, as a function of a name. What cannot be in a name is replaced. */
  public ImportOptions(String name) {
    this(Request.named(Objects.requireNonNull(name)), Optional.empty(), Optional.empty());
  }

  private ImportOptions(Request request, Optional<BigDecimal> tolerance, Optional<Path> property) {
    if (property.isPresent() && !request.outputs().isEmpty()) {
      throw new IllegalArgumentException(
          "a property is about all of a model's outputs, so none can be chosen");
    }
    this.property = property;
    this.request = request;

    this.tolerance = tolerance;
  }

  /**
   * Keeps only some outputs, in this order. They are counted from 0.
   *
   * @throws IllegalArgumentException if there is none, if one is negative, or if there is a
   *     property
   */
  public ImportOptions withOutputs(List<Integer> outputs) {
    if (outputs.isEmpty() || Collections.min(outputs) < 0) {
      throw new IllegalArgumentException("give one or more outputs, counted from 0");
    }
    return with(new Request(request.name(), outputs, request.logits(), request.firstMatch()));
  }

  /**
   * States the error that is allowed, so that no other tolerance is looked for.
   *
   * @throws IllegalArgumentException if it is negative, or beyond the range of a double
   */
  public ImportOptions withTolerance(BigDecimal error) {
    double size = error.doubleValue();
    if (error.signum() != 0 && !(size > 0 && Double.isFinite(size))) {
      throw new IllegalArgumentException(
          "the tolerance must be at least 0, and in the range of a double");
    }
    return new ImportOptions(request, Optional.of(error.stripTrailingZeros()), property);
  }

  /**
   * Adds a VNN-LIB 1.0 property, as an assertion that fails just where the property is violated.
   *
   * @throws IllegalArgumentException if only some outputs are kept
   */
  public ImportOptions withProperty(Path file) {
    return new ImportOptions(request, tolerance, Optional.of(file));
  }

  /** Ends a classifier at its scores, before the final Softmax or Sigmoid. */
  public ImportOptions withLogits(boolean on) {
    return with(new Request(request.name(), request.outputs(), on, request.firstMatch()));
  }

  /** Lets the first region that holds a point count, even where the file says the cheapest does. */
  public ImportOptions withFirstMatch(boolean on) {
    return with(new Request(request.name(), request.outputs(), request.logits(), on));
  }

  private ImportOptions with(Request other) {
    return new ImportOptions(other, tolerance, property);
  }
}
