package dev.cpwl.parser.input;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.io.IOException;
import java.io.InputStream;

/** Opens the CSV files that a source names, so that the caller decides what may be read. */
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
   * @param name as the source gives it
   * @param place where the source gives it
   * @throws CpwlException if the file may not be read
   */
  InputStream open(String name, Span place) throws IOException;
}
