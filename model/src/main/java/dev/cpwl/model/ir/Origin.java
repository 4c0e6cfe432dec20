package dev.cpwl.model.ir;

import java.util.List;

/**
 * What a function's file was compiled from, for those who review its code. Every path is relative
 * to that file's folder and has {@code /} between its parts, so it is the same on any machine.
 *
 * @param file the name of the source file; empty for a function that has no file
 * @param imports the imported files, directly or not, each once in the order of reading
 * @param dataFiles the data files of all those, likewise
 */
public record Origin(
    String file, List<String> imports, List<String> dataFiles, List<Replacement> replacements) {
  public static final Origin NONE = new Origin("", List.of(), List.of(), List.of());

  public Origin {
    imports = List.copyOf(imports);
    dataFiles = List.copyOf(dataFiles);
    replacements = List.copyOf(replacements);
  }

  /**
   * A constant that was replaced.
   *
   * @param name such as {@code RATE} for {@code --set}, or {@code last.RATE} for an import's {@code
   *     with}
   * @param value on one line, in the language's notation, such as {@code 18%} or {@code "a.csv"}
   */
  public record Replacement(String name, String value) {}
}
