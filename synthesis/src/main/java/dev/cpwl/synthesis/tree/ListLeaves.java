package dev.cpwl.synthesis.tree;

import dev.cpwl.check.trees.BspNode;
import dev.cpwl.check.trees.DomainTestCheck;
import dev.cpwl.check.trees.Subtree;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The leaves of a domain test, which list the regions that reach them, the likeliest first. */
record ListLeaves(DomainTestCheck check) implements LeafBuilder<List<List<Affine>>> {
  /** Up to this many polyhedra, or facets, are tested one after the other. */
  private static final int FEW = 4;

  /** The test with about so many leaves at most. */
  DomainTestCheck.Result search(List<SampledRegion> regions, int allowance, Budget budget) {
    return check.finish(
        new BspBuilder<>(this, budget)
            .build(check.root(), regions, WorkLimit.none(), false, allowance)
            .orElseThrow());
  }

  @Override
  public int columns() {
    return 1;
  }

  @Override
  public int label(int region, int column) {
    return region;
  }

  @Override
  public int freeLabels() {
    return FEW;
  }

  @Override
  public boolean ownsFacets(int region) {
    return false;
  }

  @Override
  public Optional<Subtree<List<List<Affine>>>> leaf(
      BspNode node, List<SampledFragment> fragments, int failures) {
    return Optional.of(
        check.leaf(
            node,
            IntStream.range(0, fragments.size())
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -fragments.get(k).weight()))
                .toList()));
  }
}
