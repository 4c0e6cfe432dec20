package dev.cpwl.parser.input;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Reads a file's text, and refuses one that cannot be read or is too large. */
public final class InputFiles {
  private InputFiles() {}

  /**
   * The text of a .cpwl file. Bytes that are not UTF-8 become U+FFFD, which is an error wherever it
   * could change the function.
   */
  public static Source read(InputStream in, String name, Span place) throws IOException {
    checkSize(in.available(), name, place);
    byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
    checkSize(bytes.length, name, place);
    String text = new String(bytes, StandardCharsets.UTF_8);
    return new Source(name, text.startsWith("\uFEFF") ? text.substring(1) : text);
  }

  /** Refuses a file that is past the limit. */
  public static void checkSize(long bytes, String name, Span place) {
    if (bytes > Limits.FILE_BYTES) {
      throw Limits.exceeded(
          place, name + " has more than %s bytes", Limits.FILE_BYTES, "split it, or thin it out");
    }
  }

  /** Why a file could not be read, without the paths that the JDK puts in its messages. */
  public static Diagnostic unreadable(String name, Span place, IOException failure) {
    return Diagnostic.error(
        Code.UNREADABLE_FILE, place, "cannot read " + name + ": " + reason(failure));
  }

  /** Why a read or a write failed. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "there is no such file";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return String.valueOf(
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage());
  }
}
