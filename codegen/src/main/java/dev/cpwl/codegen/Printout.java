package dev.cpwl.codegen;

import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.Diagnostic;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The source of one function in one language, and what is known of it.
 *
 * @param files the text of each, by its place below a source root
 * @param shape the kind of code that was chosen, in a few words
 * @param errorBound how far the code would be from the function if nothing were rounded
 * @param crackBound the same all over the domain, cracks included
 * @param roundingBound the most that floating-point arithmetic adds to that; empty if the domain is
 *     unbounded
 * @param dataBytes of all its tables
 * @param operations the most arithmetic operations that evaluating a point takes
 */
public record Printout(
    Map<String, String> files,
    String shape,
    double errorBound,
    double crackBound,
    OptionalDouble roundingBound,
    long dataBytes,
    long operations,
    List<Diagnostic> warnings) {
  public Printout {
    files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
    warnings = List.copyOf(warnings);
  }

  /** What a printer has made of a blueprint. */
  public static Printout of(
      Blueprint blueprint, Unit unit, Map<String, String> files, long dataBytes) {
    return new Printout(
        files,
        unit.shape(),
        blueprint.errorBound(),
        blueprint.crackBound(),
        blueprint.roundingBound(),
        dataBytes,
        blueprint.operations(),
        RoundingWarnings.of(blueprint));
  }
}
