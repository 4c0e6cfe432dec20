package dev.cpwl.parser.input;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Opens the data files and imports that a source names, so that the caller decides what may be
 * read. A name is relative to the source's folder, even if it was written in an imported file.
 */
@FunctionalInterface
public interface DataFiles {
  /** Refuses every file. */
  DataFiles NONE =
      (name, place) -> {
        throw new CpwlException(
            Diagnostic.error(Code.FILE_ACCESS, place, "this source may not read files")
                .withRemedy("name a base folder, or write the numbers in the source"));
      };

  /**
   * The bytes of a file, which the parser closes.
   *
   * @param place where the source gives it
   * @throws CpwlException if the file may not be read
   */
  InputStream open(String name, Span place) throws IOException;

  /**
   * Finds a file without reading it. By default there are no links, and no folder to show.
   *
   * @throws CpwlException if the file may not be read
   */
  default Location locate(String name, Span place) throws IOException {
    Path path = Path.of(name).normalize();
    return new Location(path, path.toString(), path);
  }

  /** Where the source itself is; empty for a text. */
  default Optional<Location> source() {
    return Optional.empty();
  }

  /**
   * Where a file is.
   *
   * @param path relative to the source's folder
   * @param shown what messages call it
   * @param identity equal for all names of one file
   */
  record Location(Path path, String shown, Path identity) {}
}
