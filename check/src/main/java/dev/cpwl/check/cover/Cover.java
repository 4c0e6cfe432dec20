package dev.cpwl.check.cover;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.BoxProof;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Budget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Evidence that some polyhedra cover a cell: a binary space partition of the cell in which each
 * leaf is empty or lies in one of them. A certificate counts the cell's half-spaces first, and then
 * the splits on the way to its leaf.
 *
 * @param box narrows the cell's box first, since certificates in doubles need a bounded one
 * @param nodes the tree in pre-order
 */
public record Cover(Optional<BoxProof> box, List<Node> nodes) {
  /** A split or a leaf. */
  public sealed interface Node {}

  /** The part beyond a half-space comes next, and then the part inside it. */
  public record Split(HalfSpace halfSpace) implements Node {}

  /** A part that has no point. */
  public record Empty(Farkas contradiction) implements Node {}

  /** A part that lies in a polyhedron, with a certificate for each half-space of that. */
  public record Within(int polyhedron, List<Farkas> certificates) implements Node {
    public Within {
      certificates = List.copyOf(certificates);
    }
  }

  public Cover {
    nodes = List.copyOf(nodes);
  }

  /**
   * Returns if each point of a cell is in one of some polyhedra.
   *
   * @throws Rejection if this does not show it
   */
  public void require(Cell cell, List<Cell> polyhedra, Budget budget) {
    Deque<Cell> open = new ArrayDeque<>(List.of(box.map(cell::boxed).orElse(cell)));
    for (Node node : nodes) {
      budget.check();
      Rejection.require(!open.isEmpty(), "a cover goes on past its end");
      Cell part = open.pop();
      if (node instanceof Split split) {
        open.push(part.cut(split.halfSpace));
        open.push(part.cut(split.halfSpace.complement()));
      } else if (node instanceof Within leaf) {
        Cell polyhedron = Rejection.element(polyhedra, leaf.polyhedron, "polyhedron");
        Rejection.require(
            part.liesIn(polyhedron, leaf.certificates), "a part reaches outside its polyhedron");
      } else {
        Rejection.require(part.isEmpty(((Empty) node).contradiction), "a part is not empty");
      }
    }
    Rejection.require(open.isEmpty(), "a part of a cell is not covered");
  }
}
