package dev.cpwl.exchange.script;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A file being imported: its bytes, and the errors that name it. */
public record ModelFile(Path path) {
  private static final int QUOTED_LENGTH = 60;

  /**
   * The whole content.
   *
   * @param limit in bytes
   */
  public byte[] read(long limit) {
    try {
      if (Files.size(path) > limit) {
        throw new CpwlException(
            error(Code.INPUT_LIMIT, "the file is over the limit of " + limit / 1_000_000 + " MB"));
      }
      return Files.readAllBytes(path);
    } catch (IOException e) {
      throw new CpwlException(error(Code.UNREADABLE_FILE, "cannot read the file: " + cause(e)));
    }
  }

  /** Whether its name has one of some endings, in any letter case. */
  public boolean endsWith(List<String> endings) {
    return endings.stream().anyMatch(path.toString().toLowerCase(Locale.ROOT)::endsWith);
  }

  public Diagnostic error(Code code, String message) {
    return Diagnostic.error(code, Span.ofFile(path.toString()), message);
  }

  /** The refusal of a model that has more of some things than a limit allows. */
  public CpwlException past(int limit, String things) {
    return new CpwlException(
        error(
            Code.INPUT_LIMIT,
            String.format(Locale.ROOT, "the model is over the limit of %,d %s", limit, things)));
  }

  public CpwlException malformed(String message) {
    return new CpwlException(error(Code.MODEL_FILE, message));
  }

  public CpwlException malformed(String message, String remedy) {
    return new CpwlException(error(Code.MODEL_FILE, message).withRemedy(remedy));
  }

  /** Text from a file, made short and harmless enough for a one-line message. */
  public static String quote(String text) {
    return "'" + shorten(text).replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?") + "'";
  }

  /** As much of a text as a message shows. */
  public static String shorten(String text) {
    return text.codePointCount(0, text.length()) > QUOTED_LENGTH
        ? text.substring(0, text.offsetByCodePoints(0, QUOTED_LENGTH)) + "..."
        : text;
  }

  public static String cause(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "it does not exist";
    }
    return failure instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(failure.getMessage());
  }
}
