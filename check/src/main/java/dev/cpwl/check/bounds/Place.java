package dev.cpwl.check.bounds;

import java.util.Optional;

/**
 * Where a branch stands in its query's tree of splits.
 *
 * @param split empty at the root
 * @param part the index among the split's parts
 */
record Place(Optional<Place.Split> split, int part) {
  static final Place ROOT = new Place(Optional.empty(), 0);

  /** One division of a place into two parts. It equals no other, however alike. */
  static final class Split {
    final Place whole;

    Split(Place whole) {
      this.whole = whole;
    }

    Place place(int part) {
      return new Place(Optional.of(this), part);
    }
  }
}
