package dev.cpwl.codegen.java;

import dev.cpwl.codegen.Description;
import dev.cpwl.model.ir.Signature;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The Javadoc of a generated class. Of the user's markup, the tags of a {@link DocComment} and
 * inline code work. The rest stays text: no other markup or escape survives.
 */
final class Documentation {
  /** Inline code, which may hold pairs of braces. */
  private static final Pattern CODE = Pattern.compile("\\{@code\\s++((?:[^{}]++|\\{[^{}]*+})++)}");

  private final Signature signature;
  private final DocComment comment;

  Documentation(Signature signature) {
    this.signature = signature;
    comment = DocComment.of(signature);
  }

  String ofClass(Description description) {
    return paragraphs(Description.textOrTitle(comment.text(), signature))
        + "\n\n<ul>\n"
        + description.facts().stream()
            .map(fact -> "  <li>" + escape(fact) + "\n")
            .collect(Collectors.joining())
        + "</ul>\n\n"
        + "<p>All methods are thread-safe. Those on floating-point numbers allocate nothing after a\n"
        + "thread's first call, and a NaN input that an output depends on gives NaN.\n";
  }

  /** What a method says of one of the function's own parameters. */
  String of(Signature.Parameter parameter) {
    String name = escape(parameter.name());
    return written(parameter)
        .orElse(
            parameter.vector()
                ? "the " + parameter.size() + " inputs " + name
                : "the input " + name);
  }

  /** What a method says of the value that it returns: a named output, or a scalar function's. */
  String ofResult(int output) {
    return signature.vectorResult()
        ? "the output " + escape(signature.outputNames().get(output))
        : writtenResult().orElse("the value");
  }

  /** What the user says of the parameters, to follow the words on an array of all the inputs. */
  String moreOnInputs() {
    return signature.parameters().stream()
        .flatMap(
            p -> written(p).map(text -> "\n    <br>" + escape(p.name()) + ": " + text).stream())
        .collect(Collectors.joining());
  }

  /** What the user says of the result, to follow the words on an array of all the outputs. */
  String moreOnOutputs() {
    return writtenResult().map(text -> ": " + text).orElse("");
  }

  private Optional<String> written(Signature.Parameter parameter) {
    return Optional.ofNullable(comment.parameters().get(parameter.name()))
        .map(Documentation::continued);
  }

  private Optional<String> writtenResult() {
    return comment.result().map(Documentation::continued);
  }

  private static String continued(String text) {
    return paragraphs(text).replaceAll("\n+", "\n    ");
  }

  private static String paragraphs(String text) {
    Matcher code = CODE.matcher(text);
    StringBuilder html = new StringBuilder();
    int done = 0;
    for (; code.find(); done = code.end()) {
      html.append(escapeLines(text.substring(done, code.start()))).append(code(code.group(1)));
    }
    return html.append(escapeLines(text.substring(done)))
        .toString()
        .lines()
        .map(line -> line.isBlank() ? "<p>" : line.strip().replaceFirst("^\\*", "&#42;"))
        .collect(Collectors.joining("\n"))
        .replaceAll("(<p>\n)+", "\n<p>");
  }

  /** Javadoc's own tag shows an escape as written, so code that needs one goes in HTML's. */
  private static String code(String text) {
    String line = text.strip().replaceAll("\\s+", " ");
    boolean plain = line.matches("[ -~&&[^\\\\]]*") && !line.contains("*/");
    return plain ? "{@code " + line + "}" : "<code>" + escape(line) + "</code>";
  }

  private static String escapeLines(String text) {
    return Stream.of(text.split("\\R", -1))
        .map(Documentation::escape)
        .collect(Collectors.joining("\n"));
  }

  /** Text within a line, in ASCII that means nothing to javac, Javadoc or HTML. */
  static String escape(String text) {
    return text.codePoints()
        .mapToObj(Documentation::escape)
        .collect(Collectors.joining())
        .replace("*/", "*&#47;");
  }

  private static String escape(int character) {
    return switch (character) {
      case '<' -> "&lt;";
      case '>' -> "&gt;";
      case '&' -> "&amp;";
      case '@', '\\' -> "&#" + character + ";";
      default -> {
        if (Character.isISOControl(character)) {
          yield " ";
        }
        yield character < 0x80 ? Character.toString(character) : "&#" + character + ";";
      }
    };
  }
}
