package dev.cpwl.compiler.files;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The classes of one build, so that no function's file replaces another's. */
public final class ClassNames {
  private final Map<String, Owner> owners = new HashMap<>();

  private record Owner(String qualifiedName, String description) {}

  /** Notes a class that an earlier build generated from a file which has not changed. */
  public void keep(String qualifiedName, String file) {
    owners.put(key(qualifiedName), new Owner(qualifiedName, "a function in " + file));
  }

  /**
   * Takes a name for a function's class.
   *
   * @throws CpwlException if another function has it
   */
  public void claim(String name, Signature function) {
    Span span = function.span();
    Owner owner = new Owner(name, "'" + function.name() + "' at " + span);
    Owner earlier = owners.putIfAbsent(key(name), owner);
    if (earlier == null) {
      return;
    }
    String rival =
        earlier.qualifiedName().equals(name)
            ? ", as does " + earlier.description()
            : ", and "
                + earlier.description()
                + " becomes "
                + earlier.qualifiedName()
                + ": on Windows and macOS they are one file";
    throw new CpwlException(
        Diagnostic.error(
                Code.CLASS_NAME, span, "'" + function.name() + "' becomes class " + name + rival)
            .withRemedy("rename one of them, make one private, or put them in different packages"));
  }

  private static String key(String qualifiedName) {
    return qualifiedName.toLowerCase(Locale.ROOT);
  }
}
