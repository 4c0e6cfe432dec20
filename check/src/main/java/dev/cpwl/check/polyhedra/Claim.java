package dev.cpwl.check.polyhedra;

/**
 * The claim that a half-space holds all over a cell.
 *
 * @param otherwise what it means if it does not, in plain words
 */
public record Claim(Cell cell, HalfSpace goal, String otherwise) {}
