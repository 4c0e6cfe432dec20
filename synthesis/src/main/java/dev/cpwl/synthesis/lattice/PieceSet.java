package dev.cpwl.synthesis.lattice;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * An immutable set of pieces, to be held against plain bit arrays. It keeps only its words that are
 * not 0, so a small set is quick however many pieces there are.
 */
final class PieceSet {
  private final int[] positions;
  private final long[] words;
  private final int size;

  private PieceSet(int[] positions, long[] words) {
    int count = 0;
    for (long word : words) {
      count += Long.bitCount(word);
    }
    this.positions = positions;
    this.words = words;
    this.size = count;
  }

  static PieceSet all(int pieces) {
    BitSet bits = new BitSet();
    bits.set(0, pieces);
    return new PieceSet(IntStream.range(0, words(pieces)).toArray(), bits.toLongArray());
  }

  /** The length of a plain bit array for some pieces. */
  static int words(int pieces) {
    return (pieces + Long.SIZE - 1) / Long.SIZE;
  }

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  int first() {
    return positions[0] * Long.SIZE + Long.numberOfTrailingZeros(words[0]);
  }

  void forEach(IntConsumer action) {
    for (int i = 0; i < words.length; i++) {
      for (long rest = words[i]; rest != 0; rest &= rest - 1) {
        action.accept(positions[i] * Long.SIZE + Long.numberOfTrailingZeros(rest));
      }
    }
  }

  int countIn(long[] bits) {
    int count = 0;
    for (int i = 0; i < words.length; i++) {
      count += Long.bitCount(words[i] & bits[positions[i]]);
    }
    return count;
  }

  boolean isIn(long[] bits) {
    return isClearOf(bits, -1);
  }

  boolean meets(long[] bits) {
    return !isClearOf(bits, 0);
  }

  private boolean isClearOf(long[] bits, long flip) {
    for (int i = 0; i < words.length; i++) {
      if ((words[i] & (bits[positions[i]] ^ flip)) != 0) {
        return false;
      }
    }
    return true;
  }

  PieceSet within(long[] bits) {
    return filter(List.of(bits), 0);
  }

  PieceSet without(long[] bits) {
    return filter(List.of(bits), -1);
  }

  /** The pieces that are in none of some bit arrays. */
  PieceSet withoutAny(List<long[]> arrays) {
    return filter(arrays, -1);
  }

  PieceSet withoutFirst() {
    return without(lowest(1));
  }

  /** Its lowest pieces, so many of them, as a plain bit array. */
  long[] lowest(int count) {
    long[] bits = new long[positions[positions.length - 1] + 1];
    for (int i = 0, left = count; left > 0; i++) {
      for (long rest = words[i]; rest != 0 && left > 0; rest &= rest - 1, left--) {
        bits[positions[i]] |= Long.lowestOneBit(rest);
      }
    }
    return bits;
  }

  private PieceSet filter(List<long[]> arrays, long flip) {
    int[] places = positions.clone();
    long[] left = words.clone();
    int used = left.length;
    for (int array = 0; array < arrays.size() && used > 0; array++) {
      long[] bits = arrays.get(array);
      int kept = 0;
      for (int i = 0; i < used; i++) {
        long word = left[i] & (bits[places[i]] ^ flip);
        places[kept] = places[i];
        left[kept] = word;
        kept += word == 0 ? 0 : 1;
      }
      used = kept;
    }
    return new PieceSet(Arrays.copyOf(places, used), Arrays.copyOf(left, used));
  }
}
