package dev.cpwl.codegen.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Splits sums, maxes and mins with many operands into steps with few, which give the same bits. */
final class Narrowing {
  private Narrowing() {}

  /** A plan whose sums have at most {@code terms} operands, and its extremes {@code choices}. */
  static Plan of(Plan plan, int terms, int choices) {
    return plan.rewrite(
        IntStream.range(plan.inputs(), plan.size()),
        (builder, step) -> {
          if (step instanceof Step.Sum sum) {
            return chain(builder, sum, terms);
          }
          return step instanceof Step.Extreme extreme
              ? tournament(builder, extreme, choices)
              : builder.add(step);
        });
  }

  /** A sum keeps its order: each link starts with the one before. */
  private static int chain(PlanBuilder builder, Step.Sum sum, int width) {
    List<Step.Term> link = new ArrayList<>();
    for (Step.Term term : sum.terms()) {
      if (link.size() == width) {
        int partial = builder.add(new Step.Sum(link, Step.Sum.NOTHING, 0));
        link.clear();
        link.add(new Step.Term(1, partial));
      }
      link.add(term);
    }
    return builder.add(new Step.Sum(link, sum.constant(), sum.slack()));
  }

  /** A max or min becomes a balanced tree, so that its comparisons overlap in the processor. */
  private static int tournament(PlanBuilder builder, Step.Extreme extreme, int width) {
    List<Integer> round = extreme.operands();
    while (round.size() > 1) {
      List<Integer> winners = new ArrayList<>();
      for (int from = 0; from < round.size(); from += width) {
        List<Integer> heat = round.subList(from, Math.min(from + width, round.size()));
        winners.add(builder.extreme(extreme.kind(), heat));
      }
      round = winners;
    }
    return round.get(0);
  }
}
