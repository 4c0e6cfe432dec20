package dev.cpwl.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** The endings of output files, which give the format and keep a slip from overwriting a source. */
final class Endings {
  private Endings() {}

  /** The one of some endings that a file has, in any letter case; otherwise it is wrong usage. */
  static String require(Subcommand command, Path file, String... endings) {
    return Arrays.stream(endings)
        .filter(file.toString().toLowerCase(Locale.ROOT)::endsWith)
        .findFirst()
        .orElseThrow(
            () -> command.usage("'" + file + "' must end in " + String.join(" or ", endings)));
  }
}
