package dev.cpwl.synthesis.lattice;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A shrinking set of pieces. It keeps only its words that are not 0, so it gets faster as it goes.
 */
final class PieceSet {
  private final int[] positions;
  private final long[] words;
  private int used;

  private PieceSet(long[] bits) {
    this.positions = new int[bits.length];
    this.words = bits;
    this.used = bits.length;
    Arrays.setAll(positions, i -> i);
    retain(bits.clone());
  }

  static PieceSet all(int pieces) {
    BitSet bits = new BitSet();
    bits.set(0, pieces);
    return new PieceSet(bits.toLongArray());
  }

  static PieceSet of(IntStream pieces) {
    BitSet bits = new BitSet();
    pieces.forEach(bits::set);
    return new PieceSet(bits.toLongArray());
  }

  /** The length of a plain bit array for some pieces. */
  static int words(int pieces) {
    return (pieces + Long.SIZE - 1) / Long.SIZE;
  }

  /** The words that an operation on it reads. */
  int words() {
    return used;
  }

  boolean isEmpty() {
    return used == 0;
  }

  int first() {
    return positions[0] * Long.SIZE + Long.numberOfTrailingZeros(words[0]);
  }

  IntStream stream() {
    return IntStream.range(0, used)
        .flatMap(
            i ->
                BitSet.valueOf(new long[] {words[i]}).stream()
                    .map(bit -> positions[i] * Long.SIZE + bit));
  }

  /** How many of its pieces a bit array has. */
  int countIn(long[] bits) {
    int count = 0;
    for (int i = 0; i < used; i++) {
      count += Long.bitCount(words[i] & bits[positions[i]]);
    }
    return count;
  }

  void retain(long[] bits) {
    filter(bits, 0);
  }

  void remove(long[] bits) {
    filter(bits, -1);
  }

  void removeFirst() {
    words[0] &= words[0] - 1;
    if (words[0] == 0) {
      used--;
      System.arraycopy(positions, 1, positions, 0, used);
      System.arraycopy(words, 1, words, 0, used);
    }
  }

  private void filter(long[] bits, long flip) {
    int kept = 0;
    for (int i = 0; i < used; i++) {
      long word = words[i] & (bits[positions[i]] ^ flip);
      positions[kept] = positions[i];
      words[kept] = word;
      kept += word == 0 ? 0 : 1;
    }
    used = kept;
  }
}
