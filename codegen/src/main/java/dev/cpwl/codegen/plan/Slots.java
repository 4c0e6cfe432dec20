package dev.cpwl.codegen.plan;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Gives values places in scratch memory: the inputs first, the outputs next, then places that are
 * used again once their value has been read for the last time. No result shares a place with what
 * it is computed from.
 */
public final class Slots {
  private final int[] places;
  private int count;

  Slots(Plan plan, List<Integer> order, IntFunction<List<Integer>> reads) {
    places = new int[plan.size()];
    Arrays.setAll(places, value -> value < plan.inputs() ? value : -1);
    count = plan.inputs();
    plan.outputs().forEach(output -> places[output] = count++);
    int fixed = count;
    int[] lastReader = new int[plan.size()];
    order.forEach(value -> reads.apply(value).forEach(operand -> lastReader[operand] = value));
    Deque<Integer> free = new ArrayDeque<>();
    for (int value : order) {
      if (places[value] < 0) {
        places[value] = free.isEmpty() ? count++ : free.pop();
      }
      for (int operand : reads.apply(value)) {
        if (lastReader[operand] == value && places[operand] >= fixed) {
          free.push(places[operand]);
          lastReader[operand] = -1;
        }
      }
    }
  }

  public int of(int value) {
    return places[value];
  }

  public int count() {
    return count;
  }
}
