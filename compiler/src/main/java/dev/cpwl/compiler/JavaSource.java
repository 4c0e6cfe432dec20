package dev.cpwl.compiler;

import dev.cpwl.codegen.GeneratedClass;
import dev.cpwl.compiler.files.OutputFiles;
import dev.cpwl.model.Internal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.OptionalDouble;

/** The source of a generated class. Instances are immutable. */
public final class JavaSource {
  private final GeneratedClass generated;

  JavaSource(GeneratedClass generated) {
    this.generated = generated;
  }

  /** The class's name, with its package if it has one. */
  public String qualifiedName() {
    String packageName = generated.packageName();
    return (packageName.isEmpty() ? "" : packageName + ".") + generated.className();
  }

  /** The whole file, in ASCII. */
  public String text() {
    return generated.source();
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

  /** The most that rounding adds to {@link #errorBound}; empty if the domain is unbounded. */
  public OptionalDouble roundingBound() {
    return generated.roundingBound();
  }

  /**
   * Writes the file into its package's folder, whole or not at all.
   *
   * @return the file
   * @throws CpwlException if it cannot be written
   */
  public Path writeTo(Path sourceRoot) {
    Path file = sourceRoot.resolve(relativePath());
    OutputFiles.write(file, this::print);
    return file;
  }

  /** The file's place below a source root, with {@code /} between folders. */
  @Internal
  public String relativePath() {
    return qualifiedName().replace('.', '/') + ".java";
  }

  @Internal
  public void print(OutputStream stream) throws IOException {
    stream.write(text().getBytes(StandardCharsets.US_ASCII));
  }
}
