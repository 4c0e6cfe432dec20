package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.ir.Circuit;

/** A function that may be within the allowed error of its source. Nothing is proved of it yet. */
public sealed interface Proposal {
  Count count();

  /** How many parts of one kind, such as points, the source and the proposal have. */
  record Count(String unit, long before, long after) {}

  /** Maxes, mins and tables of the source's inputs. */
  record OfGates(Circuit circuit, Count count) implements Proposal {}

  /** One {@code scattered} for each output. */
  record OfSites(SiteTable table, Count count) implements Proposal {}
}
