package dev.cpwl.compiler.files;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Failures of the file system, as diagnostics. */
public final class FileErrors {
  private FileErrors() {}

  public static CpwlException unreadable(String name, IOException failure) {
    return error(Code.UNREADABLE_FILE, name, "cannot read this file: " + reason(failure), failure);
  }

  public static CpwlException unwritable(String name, IOException failure) {
    return error(Code.UNWRITABLE_FILE, name, "cannot write this file: " + reason(failure), failure);
  }

  private static CpwlException error(Code code, String name, String message, IOException cause) {
    CpwlException refusal = new CpwlException(Diagnostic.error(code, Span.ofFile(name), message));
    refusal.initCause(cause);
    return refusal;
  }

  /** The JDK tells the common failures by their type alone, with just a path for a message. */
  private static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileAlreadyExistsException existing) {
      return existing.getFile() + " is not a folder";
    }
    String reason =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return Objects.requireNonNullElse(reason, failure.getClass().getSimpleName());
  }
}
