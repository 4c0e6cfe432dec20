package dev.cpwl.check.trees;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A node of a binary space partition that is being checked, with a fragment of every region that
 * may reach it. A fragment goes to both sides of a split unless a certificate keeps it off one, so
 * the tree is right whichever hyperplanes are chosen.
 *
 * <p>Nodes are split from the top down, and {@link Subtree}s are joined from the bottom up. Neither
 * keeps its evidence, so only the nodes on the paths that are being built are in memory.
 */
public final class BspNode {
  /** The two children of a node, and the way to join their subtrees. */
  public record Split(BspNode below, BspNode above, Subtree.PendingSplit fork) {}

  /** The check whose regions these are. */
  final Object owner;

  final Subtree.Position position = new Subtree.Position();

  private final List<Fragment> fragments;

  BspNode(Object owner, List<Fragment> fragments) {
    this.owner = owner;
    this.fragments = Collections.unmodifiableList(fragments);
  }

  /** In the order of their regions. */
  public List<Fragment> fragments() {
    return fragments;
  }

  /** Splits it by a hyperplane, given for each fragment the side that it stays off, if any. */
  public Split split(Row plane, List<Optional<Separation>> separations) {
    List<Optional<Separation>> given = List.copyOf(separations);
    require(given.size() == fragments.size(), "a split leaves out a fragment");
    Row flipped = plane.negate();
    List<Fragment> below = new ArrayList<>();
    List<Fragment> above = new ArrayList<>();
    for (int k = 0; k < given.size(); k++) {
      Fragment fragment = fragments.get(k);
      require(
          plane.dimension() == fragment.cell(Growth.CRACKS).dimension(),
          "a hyperplane has other inputs than its tree");
      Growth leastBelow = fragment.least();
      Growth leastAbove = fragment.least();
      if (given.get(k).isPresent()) {
        Separation off = given.get(k).get();
        require(fragment.isSeparated(plane, off), "a region crosses a hyperplane of the tree");
        require(off.growth().compareTo(fragment.least()) >= 0, "a separation shows nothing new");
        if (off.growth().compareTo(fragment.margins().widest()) >= 0) {
          (off.above() ? below : above).add(fragment);
          continue;
        }
        Growth next = off.growth() == Growth.NONE ? Growth.ROUNDING : Growth.CRACKS;
        leastBelow = off.above() ? leastBelow : next;
        leastAbove = off.above() ? next : leastAbove;
      }
      below.add(new Fragment(fragment, plane, leastBelow));
      above.add(new Fragment(fragment, flipped, leastAbove));
    }
    BspNode lower = new BspNode(owner, below);
    BspNode upper = new BspNode(owner, above);
    return new Split(
        lower,
        upper,
        new Subtree.PendingSplit(plane.toAffine(), position, lower.position, upper.position));
  }
}
