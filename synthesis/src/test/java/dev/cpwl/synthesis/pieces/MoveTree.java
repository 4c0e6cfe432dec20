package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.pieces.Move;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.mutants.Mutants;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The evidence for a function's pieces as the tree that it stands for, and its mutants. */
record MoveTree(Move move, List<MoveTree> children) {
  static MoveTree of(Iterator<Move> moves) {
    Move move = moves.next();
    int count =
        switch (move.kind()) {
          case SPLIT -> 2;
          case LAW, DECIDE -> 1;
          case RIVALS -> move.numbers().size();
          case CASES -> move.numbers().get(0) + 1;
          case EMPTY, HIDDEN, NOTHING, GAP, PIECE -> 0;
        };
    return new MoveTree(move, Stream.generate(() -> of(moves)).limit(count).toList());
  }

  Stream<Move> moves() {
    return Stream.concat(Stream.of(move), children.stream().flatMap(MoveTree::moves));
  }

  /** Each node in turn spoilt, or lost in favour of a child, or pruned to one of some stumps. */
  Stream<MoveTree> mutants(List<MoveTree> stumps) {
    Stream<MoveTree> below =
        Mutants.each(children, child -> child.mutants(stumps))
            .map(others -> new MoveTree(move, others));
    return Stream.of(
            stumps.stream(),
            children.stream(),
            spoilt().map(other -> new MoveTree(other, children)),
            withFewerRivals(),
            swapped(),
            below)
        .flatMap(trees -> trees);
  }

  private Stream<Move> spoilt() {
    return Stream.concat(
        Mutants.each(move.numbers(), n -> Stream.of(n + 1, Math.max(0, n - 1)))
            .map(numbers -> new Move(move.kind(), move.subject(), numbers, move.walls())),
        Mutants.changed(move.walls(), MoveTree::spoilt)
            .map(walls -> new Move(move.kind(), move.subject(), move.numbers(), walls)));
  }

  private static Stream<HalfSpace> spoilt(HalfSpace wall) {
    return Stream.concat(
        Stream.of(new HalfSpace(wall.row(), wall.offset(), !wall.strict())),
        Stream.of(Mutants.TINY, Mutants.TINY.negate(), BigFraction.of(-1))
            .map(by -> new HalfSpace(Row.of(wall.toAffine().plus(by), 2), 0, wall.strict())));
  }

  private Stream<MoveTree> withFewerRivals() {
    if (move.kind() != Move.Kind.RIVALS) {
      return Stream.empty();
    }
    List<List<Integer>> numbers = Mutants.shorter(move.numbers()).toList();
    List<List<MoveTree>> trees = Mutants.shorter(children).toList();
    return IntStream.range(0, numbers.size())
        .mapToObj(
            i ->
                new MoveTree(
                    new Move(move.kind(), move.subject(), numbers.get(i), List.of()),
                    trees.get(i)));
  }

  private Stream<MoveTree> swapped() {
    return IntStream.range(1, children.size())
        .mapToObj(
            i -> {
              List<MoveTree> others = new ArrayList<>(children);
              Collections.swap(others, i - 1, i);
              return new MoveTree(move, others);
            });
  }
}
