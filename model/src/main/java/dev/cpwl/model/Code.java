package dev.cpwl.model;

import java.util.Locale;

/** The kind of a diagnostic. Each has an entry in docs/diagnostics.md under its {@link #id}. */
public enum Code {
  // Files
  UNREADABLE_FILE,
  UNWRITABLE_FILE,
  FILE_ACCESS,
  CSV,
  MODEL_FILE,
  UNSUPPORTED_OPERATOR,

  // The language
  SYNTAX,
  AMBIGUOUS,
  UNKNOWN_NAME,
  DUPLICATE_NAME,
  CYCLE,
  ARGUMENTS,
  SHAPE,
  NOT_LINEAR,
  NOT_CONSTANT,
  DIVISION_BY_ZERO,
  TABLE,
  GRID,
  SCATTERED,
  NO_INVERSE,
  MISPLACED,
  BAD_TOLERANCE,

  // The function
  BAD_DOMAIN,
  JUMP,
  GAP,
  OUTSIDE_DOMAIN,
  NO_NETWORK,
  ASSERTION,
  UNREACHED_CASE,
  WIDE_CRACK,
  LOOSE_TOLERANCE,

  // The request
  NO_FUNCTION,
  CLASS_NAME,
  INCOMPARABLE,
  NUMBER_RANGE,
  CANCELLATION,
  ROUNDING,

  // Limits
  INPUT_LIMIT,
  PIECE_LIMIT,
  SIZE_LIMIT,
  DEPTH_LIMIT,
  TIME_LIMIT,
  MEMORY_LIMIT;

  /** The stable name that messages show, such as {@code unknown-name}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
