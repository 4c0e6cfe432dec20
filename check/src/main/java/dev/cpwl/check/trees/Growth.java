package dev.cpwl.check.trees;

/** How far the hyperplanes round a cell of a tree are moved outwards. Each holds the one before. */
public enum Growth {
  /** Not at all. A region that only touches a hyperplane stays on its own side. */
  NONE,

  /** So far that the cell holds every point that a rounded walk can take there. */
  ROUNDING,

  /** So far that it also holds every point that is within the reach of cracks from such a point. */
  CRACKS
}
