package dev.cpwl.synthesis.pieces;

/** An arm of one of a graph's branchings, by their indices. */
public record ArmChoice(int branching, int arm) {}
