package dev.cpwl.parser.csv;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.util.Optional;

/**
 * What the user says of a data file.
 *
 * @param name what messages call it
 * @param place where messages point
 * @param mark its decimal mark, if that is stated
 */
public record CsvFile(String name, Span place, Optional<DecimalMark> mark) {
  String at(int line) {
    return name + ", row " + line;
  }

  CpwlException refusal(String message, String remedy) {
    return new CpwlException(Diagnostic.error(Code.CSV, place, message).withRemedy(remedy));
  }

  Diagnostic warning(String message, String remedy) {
    return Diagnostic.warning(Code.CSV, place, message).withRemedy(remedy);
  }
}
