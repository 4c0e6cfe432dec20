package dev.cpwl.parser.input;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.util.Locale;

/** How large an input may be. docs/limits.md states these figures. */
public final class Limits {
  /** The bytes of a .cpwl file with all that it imports, or of a CSV file that it reads. */
  public static final int FILE_BYTES = 100_000_000;

  /** Brackets and {@code piecewise} blocks inside one another. */
  public static final int NESTING = 1_000;

  /** Levels of {@code and} and {@code or} inside one another, which later stages recurse over. */
  public static final int CONDITION_NESTING = 100;

  /** Calls inside one another. */
  public static final int CALL_DEPTH = 1_000;

  /** Imports inside one another. */
  public static final int IMPORT_DEPTH = 100;

  /** Operations inside one another, counted through calls. */
  public static final int INLINED_NESTING = 20_000;

  /** The inputs of a function, and also its outputs. */
  public static final int INPUTS = 10_000;

  /** The digits of a written number. The longest exact expansion of a double has 1,074. */
  public static final int DIGITS = 1_100;

  /** The size of a written exponent. */
  public static final int EXPONENT = 1_000;

  /** The bits of a computed numerator or denominator: almost 10,000 digits. */
  public static final int NUMBER_BITS = 32_768;

  /** The numbers of one {@code column} or {@code matrix}. */
  public static final int TABLE_NUMBERS = 10_000_000;

  /** The characters of a CSV row, with the comment lines above it. */
  public static final int ROW_CHARS = 1_000_000;

  /** The errors reported for one file. */
  public static final int ERRORS = 100;

  private Limits() {}

  /** The refusal of {@code what}, a sentence with {@code %s} in place of the limit. */
  public static CpwlException exceeded(Span span, String what, long limit, String remedy) {
    int slot = what.lastIndexOf("%s");
    String figure = String.format(Locale.ROOT, "%,d", limit);
    String message = what.substring(0, slot) + figure + what.substring(slot + "%s".length());
    return new CpwlException(Diagnostic.error(Code.INPUT_LIMIT, span, message).withRemedy(remedy));
  }
}
