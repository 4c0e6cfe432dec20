package dev.cpwl.compiler.files;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.InputFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;

/** Failures of the file system, as refusals. */
public final class FileErrors {
  private FileErrors() {}

  public static CpwlException unreadable(String name, IOException failure) {
    return new CpwlException(InputFiles.unreadable(name, Span.ofFile(name), failure));
  }

  static CpwlException unwritable(String name, IOException failure) {
    String reason =
        failure instanceof FileAlreadyExistsException existing
            ? existing.getFile() + " is not a folder"
            : InputFiles.reason(failure);
    return new CpwlException(
        Diagnostic.error(
            Code.UNWRITABLE_FILE, Span.ofFile(name), "cannot write " + name + ": " + reason));
  }
}
