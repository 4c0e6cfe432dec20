package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Refutation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The place in the search's tree that waits for one branch's refutation. Once all parts of a split
 * have theirs, the checker joins them and they are let go, so only the open paths take memory.
 */
final class Slot {
  private final @Nullable Slot whole;
  private final List<Slot> siblings;
  private volatile @Nullable Refutation refutation;

  /** The share of the whole tree that it stands for. */
  final double share;

  final int depth;

  private Slot(@Nullable Slot whole, List<Slot> siblings, double share, int depth) {
    this.whole = whole;
    this.siblings = siblings;
    this.share = share;
    this.depth = depth;
  }

  static Slot root() {
    return new Slot(null, List.of(), 1, 0);
  }

  /** A slot for each part of its branch. */
  List<Slot> split(int parts) {
    List<Slot> slots = new ArrayList<>(parts);
    while (slots.size() < parts) {
      slots.add(new Slot(this, slots, share / parts, depth + 1));
    }
    return slots;
  }

  /** Takes the refutation. Two threads may both join the last parts, which does no harm. */
  void close(Refutation found) {
    refutation = found;
    for (Slot slot = this; slot.whole != null; slot = slot.whole) {
      List<Refutation> parts = new ArrayList<>();
      for (Slot part : slot.siblings) {
        Refutation own = part.refutation;
        if (own == null) {
          return;
        }
        parts.add(own);
      }
      slot.whole.refutation = Refutation.join(parts);
    }
  }

  Optional<Refutation> refutation() {
    return Optional.ofNullable(refutation);
  }
}
