package dev.cpwl.synthesis.pieces;

/** An arm of one of a graph's branchings, by their indices. */
public record Choice(int branching, int arm) {}
