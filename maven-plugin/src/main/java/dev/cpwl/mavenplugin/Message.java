package dev.cpwl.mavenplugin;

import dev.cpwl.model.Diagnostic;
import java.util.Map;
import java.util.StringJoiner;

/** A diagnostic as an IDE shows it, and as the ledger keeps it for builds that compile nothing. */
record Message(boolean error, int line, int column, String text) {
  /** The compiler's advice names flags; here the same limits are parameters. */
  private static final Map<String, String> PARAMETERS =
      Map.of(
          "--max-pieces", "<maxPieces>",
          "--max-neurons", "<maxNeurons>",
          "--time-limit", "<timeLimit>",
          "--method", "<method>",
          "--form", "<form>",
          "--float", "<singlePrecision>");

  static Message of(Diagnostic diagnostic) {
    StringJoiner text = new StringJoiner("\n  ");
    text.add(diagnostic.message() + " [" + diagnostic.code().id() + "]");
    diagnostic.notes().forEach(text::add);
    return new Message(
        diagnostic.isError(), diagnostic.line(), diagnostic.column(), forMaven(text.toString()));
  }

  static String forMaven(String text) {
    String reworded = text;
    for (Map.Entry<String, String> flag : PARAMETERS.entrySet()) {
      reworded = reworded.replace(flag.getKey(), flag.getValue());
    }
    return reworded;
  }
}
