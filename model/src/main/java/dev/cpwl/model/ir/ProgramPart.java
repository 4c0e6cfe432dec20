package dev.cpwl.model.ir;

/** A part of a {@link Program} that is costly to build and to check, and so is made on request. */
public enum ProgramPart {
  CIRCUIT,
  NETWORK,
  VALUE_TREE,
  DOMAIN_TEST,
  RANGES
}
