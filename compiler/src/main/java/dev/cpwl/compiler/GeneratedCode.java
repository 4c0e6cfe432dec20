package dev.cpwl.compiler;

import dev.cpwl.codegen.Printout;
import dev.cpwl.compiler.files.FileNames;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Signature;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The source files of one function. Instances are immutable. */
public sealed class GeneratedCode permits JavaSource {
  private final Printout generated;
  private final Signature function;

  GeneratedCode(Printout generated, Signature function) {
    this.generated = generated;
    this.function = function;
  }

  /** The text of each file, in ASCII, by its place below a source root. */
  public Map<String, String> files() {
    return generated.files();
  }

  /** The shape of the code, in a few words for people. */
  public String shape() {
    return generated.shape();
  }

  /**
   * How far any output may be from the function, before rounding. That is the network's bound,
   * except that a search tree may use all of the function's tolerance.
   */
  public double errorBound() {
    return generated.errorBound();
  }

  /**
   * The same all over the domain: in a crack or on the rim, how far any output may be from a nearby
   * case's value at its nearest point. It is the {@link #errorBound} if there are no such points.
   */
  public double crackBound() {
    return generated.crackBound();
  }

  /** The most that rounding adds to {@link #errorBound}; empty if the domain is unbounded. */
  public OptionalDouble roundingBound() {
    return generated.roundingBound();
  }

  /** The warnings about this code, beyond those about its function. */
  public List<Diagnostic> warnings() {
    return Stream.concat(
            generated.warnings().stream(),
            FileNames.unportable(files().keySet(), function).stream())
        .toList();
  }

  Printout generated() {
    return generated;
  }

  Signature function() {
    return function;
  }
}
