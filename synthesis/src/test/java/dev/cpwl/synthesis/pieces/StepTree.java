package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.pieces.ListingStep;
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
record StepTree(ListingStep step, List<StepTree> children) {
  static StepTree of(Iterator<ListingStep> steps) {
    ListingStep step = steps.next();
    return new StepTree(step, Stream.generate(() -> of(steps)).limit(arity(step)).toList());
  }

  private static int arity(ListingStep step) {
    if (step instanceof ListingStep.Winners winners) {
      return winners.operands().size();
    }
    if (step instanceof ListingStep.Cases cases) {
      return cases.count() + 1;
    }
    if (step instanceof ListingStep.Split) {
      return 2;
    }
    return step instanceof ListingStep.Segment
            || step instanceof ListingStep.Simplex
            || step instanceof ListingStep.Arm
            || step instanceof ListingStep.Compare
        ? 1
        : 0;
  }

  Stream<ListingStep> steps() {
    return Stream.concat(Stream.of(step), children.stream().flatMap(StepTree::steps));
  }

  /** Each node in turn spoilt, or lost in favour of a child, or pruned to one of some stumps. */
  Stream<StepTree> mutants(List<StepTree> stumps) {
    Stream<StepTree> below =
        Mutants.each(children, child -> child.mutants(stumps))
            .map(others -> new StepTree(step, others));
    return Stream.of(
            stumps.stream(),
            children.stream(),
            spoilt().map(other -> new StepTree(other, children)),
            withFewerWinners(),
            swapped(),
            below)
        .flatMap(trees -> trees);
  }

  private Stream<ListingStep> spoilt() {
    if (step instanceof ListingStep.Split split) {
      HalfSpace own = split.halfSpace();
      return Stream.concat(
              Stream.of(new HalfSpace(own.row(), !own.strict())),
              moved(own.row()).map(row -> new HalfSpace(row, own.strict())))
          .map(ListingStep.Split::new);
    } else if (step instanceof ListingStep.Piece piece) {
      return Mutants.changed(piece.facets(), StepTree::moved).map(ListingStep.Piece::new);
    } else if (step instanceof ListingStep.Segment own) {
      return beside(own.segment()).map(other -> new ListingStep.Segment(own.signal(), other));
    } else if (step instanceof ListingStep.Simplex own) {
      return flipped(own.atMostZero()).map(others -> new ListingStep.Simplex(own.signal(), others));
    } else if (step instanceof ListingStep.Compare own) {
      return flipped(own.outcomes())
          .map(others -> new ListingStep.Compare(own.branching(), others));
    } else if (step instanceof ListingStep.Winners own) {
      return Mutants.each(own.operands(), StepTree::beside)
          .map(others -> new ListingStep.Winners(own.signal(), others));
    } else if (step instanceof ListingStep.Cases own) {
      return beside(own.count()).map(other -> new ListingStep.Cases(own.branching(), other));
    } else if (step instanceof ListingStep.Hidden own) {
      return beside(own.clause()).map(other -> new ListingStep.Hidden(own.branching(), other));
    }
    return Stream.empty();
  }

  private static Stream<Integer> beside(int number) {
    return Stream.of(number + 1, number - 1);
  }

  private static Stream<List<Boolean>> flipped(List<Boolean> answers) {
    return Mutants.changed(answers, answer -> Stream.of(!answer));
  }

  private static Stream<Row> moved(Row row) {
    return Stream.of(Mutants.TINY, Mutants.TINY.negate(), BigFraction.of(-1)).map(row::plus);
  }

  private Stream<StepTree> withFewerWinners() {
    if (!(step instanceof ListingStep.Winners own)) {
      return Stream.empty();
    }
    List<List<Integer>> winners = Mutants.shorter(own.operands()).toList();
    List<List<StepTree>> trees = Mutants.shorter(children).toList();
    return IntStream.range(0, winners.size())
        .mapToObj(
            i -> new StepTree(new ListingStep.Winners(own.signal(), winners.get(i)), trees.get(i)));
  }

  private Stream<StepTree> swapped() {
    return IntStream.range(1, children.size())
        .mapToObj(
            i -> {
              List<StepTree> others = new ArrayList<>(children);
              Collections.swap(others, i - 1, i);
              return new StepTree(step, others);
            });
  }
}
