package dev.cpwl.synthesis.geometry;

/**
 * Whether the parts of a polyhedron that have no interior matter. Finding one takes an exact linear
 * program.
 */
public enum FlatParts {
  WANTED,
  IGNORED
}
