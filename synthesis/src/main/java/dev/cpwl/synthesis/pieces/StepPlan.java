package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.pieces.ListingStep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Some of the checker's steps in preorder, with parts in the places of the subtrees still to come.
 */
public final class StepPlan<T> {
  private final List<T> parts = new ArrayList<>();

  /** The steps before each part, and then those after the last. */
  private final List<List<ListingStep>> steps = new ArrayList<>(List.of(new ArrayList<>()));

  public StepPlan<T> step(ListingStep step) {
    steps.get(parts.size()).add(step);
    return this;
  }

  public StepPlan<T> part(T part) {
    parts.add(part);
    steps.add(new ArrayList<>());
    return this;
  }

  /** Appends another plan, and lets a consumer append what stands for each of its parts. */
  public <S> StepPlan<T> append(StepPlan<S> other, Consumer<S> expand) {
    for (int i = 0; i <= other.parts.size(); i++) {
      other.steps.get(i).forEach(this::step);
      if (i < other.parts.size()) {
        expand.accept(other.parts.get(i));
      }
    }
    return this;
  }

  public <R> StepPlan<R> map(Function<T, R> change) {
    StepPlan<R> changed = new StepPlan<>();
    return changed.append(this, part -> changed.part(change.apply(part)));
  }

  public List<T> parts() {
    return parts;
  }

  /** The steps before a part, or after the last if the index is the number of parts. */
  public List<ListingStep> stepsBefore(int part) {
    return steps.get(part);
  }
}
