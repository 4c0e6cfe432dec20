package dev.cpwl.synthesis.listing;

/**
 * How much of a case a listing cuts away where earlier cases overlap it. A solver's regions all
 * overlap by noise, and cutting that out leaves thousands of slivers. Leaving an overlap is sound,
 * since a network must then match both affine maps on it, but may show a jump that is not there.
 */
public enum Cutting {
  /** A case is cut only if its centre lies in an earlier one. */
  COVERED_CASES,

  /** A case is cut by each earlier one whose affine maps seem to differ on the overlap. */
  DIFFERING_OVERLAPS,

  /** Every overlap is cut out. */
  ALL_OVERLAPS
}
