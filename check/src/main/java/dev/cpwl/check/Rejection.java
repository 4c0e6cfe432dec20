package dev.cpwl.check;

import java.util.List;

/** A check has failed. That is a fault in cpwl, never in its input, and nothing may be written. */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Takes the claim that does not hold, in plain words. */
  public Rejection(String message) {
    super(message);
  }

  /** An index from the evidence, which must be at least 0 and below a count of some things. */
  public static int index(int index, int count, String thing) {
    if (index < 0 || index >= count) {
      throw new Rejection("there is no " + thing + " " + index);
    }
    return index;
  }

  /** The element of a list at an index from the evidence. */
  public static <T> T element(List<T> list, int index, String thing) {
    return list.get(index(index, list.size(), thing));
  }

  /** Throws a rejection with some words unless a claim holds. */
  public static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Rejection(otherwise);
    }
  }
}
