package dev.cpwl.compiler;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.DataFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Opens the files that one text may read, and remembers which those were. */
final class DataFolder implements DataFiles {
  private final Resolver resolver;
  private final Set<Path> opened = new LinkedHashSet<>();

  private interface Resolver {
    Path resolve(String name, Span place) throws IOException;
  }

  private DataFolder(Resolver resolver) {
    this.resolver = resolver;
  }

  static DataFolder none() {
    return new DataFolder(
        (name, place) -> {
          throw denied(
              place,
              "a text with no base folder cannot read files",
              "name the folder with CpwlCompiler.parse(text, baseFolder)");
        });
  }

  /** Any file, found from where a source file is. */
  static DataFolder beside(Path source) {
    return new DataFolder((name, place) -> source.resolveSibling(name));
  }

  /** Files below a folder: first by name, so that none outside is even looked at, then by link. */
  static DataFolder confinedTo(Path folder) {
    Path base = folder.toAbsolutePath().normalize();
    return new DataFolder(
        (name, place) -> {
          Path file = base.resolve(name).normalize();
          if (!file.startsWith(base) || !file.toRealPath().startsWith(base.toRealPath())) {
            throw denied(
                place, "this file is outside the base folder", "move the file into that folder");
          }
          return file;
        });
  }

  private static CpwlException denied(Span place, String message, String remedy) {
    return new CpwlException(Diagnostic.error(Code.FILE_ACCESS, place, message).withRemedy(remedy));
  }

  @Override
  public InputStream open(String name, Span place) throws IOException {
    try {
      Path file = resolver.resolve(name, place);
      opened.add(file);
      return Files.newInputStream(file);
    } catch (InvalidPathException impossibleName) {
      throw new IOException(impossibleName.getReason(), impossibleName);
    }
  }

  List<Path> opened() {
    return List.copyOf(opened);
  }
}
