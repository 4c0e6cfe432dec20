package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each NAME.cpwl has its diagnostics in NAME.txt. With {@code -Dcpwl.rewrite} those that differ are
 * written anew, and the run still fails so that the difference gets read.
 */
class MessagesTest {
  private static final Path RESOURCES = Path.of("src/test/resources");

  static List<Path> mistakes() throws IOException {
    return sources("mistakes");
  }

  static List<Path> errors() throws IOException {
    return sources("errors");
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aNewcomersMistakeGetsOneMessageWithARemedy(Path source) throws IOException {
    List<Diagnostic> diagnostics = diagnose(source);
    assertThat(diagnostics).hasSize(1);
    assertThat(diagnostics.get(0).notes()).anyMatch(note -> note.startsWith("help: "));
    compare(source, diagnostics);
  }

  @ParameterizedTest
  @MethodSource("errors")
  void everyErrorOfAFileIsReportedOnce(Path source) throws IOException {
    compare(source, diagnose(source));
  }

  private static List<Path> sources(String folder) throws IOException {
    try (Stream<Path> files = Files.list(RESOURCES.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(".cpwl")).sorted().toList();
    }
  }

  private static List<Diagnostic> diagnose(Path file) {
    try {
      Source source = Parser.read(file, file.getFileName().toString());
      return Parser.parse(source, (name, place) -> Files.newInputStream(file.resolveSibling(name)))
          .warnings();
    } catch (CpwlException refusal) {
      return refusal.diagnostics();
    }
  }

  private static void compare(Path source, List<Diagnostic> diagnostics) throws IOException {
    Path golden = source.resolveSibling(source.getFileName().toString().replace(".cpwl", ".txt"));
    String expected = Files.exists(golden) ? Files.readString(golden) : "";
    String actual = diagnostics.stream().map(each -> each + "\n").collect(Collectors.joining());
    if (Boolean.getBoolean("cpwl.rewrite")) {
      Files.writeString(golden, actual);
    }
    assertThat(actual).isEqualTo(expected);
  }
}
