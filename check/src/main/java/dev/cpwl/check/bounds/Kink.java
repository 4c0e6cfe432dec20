package dev.cpwl.check.bounds;

/** A breakpoint of an operand, at which a branch can be split. */
public record Kink(int operand, int breakpoint) {}
