package dev.cpwl.synthesis.tree;

import dev.cpwl.check.trees.Complex;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.tree.Polytope.Corner;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Numbers the faces of some polytopes whose corners are numbered already. A face is known by a hash
 * of its corners, so one that is shared is taken apart only once.
 */
final class Faces {
  /** The number of a face that welding has left with no extent. */
  private static final int COLLAPSED = -1;

  /**
   * Per dimension less 1: each face's sides, and the faces' numbers by their hashes and by their
   * sides.
   */
  private final List<List<int[]>> sides;

  private final List<Map<Long, Integer>> byHash;
  private final List<Map<IntBuffer, Integer>> bySides;
  private final long[] hashes;
  private final Budget budget;
  private long count;

  Faces(int dimension, int corners, Budget budget) {
    this.sides = Stream.<List<int[]>>generate(ArrayList::new).limit(dimension).toList();
    this.byHash = Stream.<Map<Long, Integer>>generate(HashMap::new).limit(dimension).toList();
    this.bySides = Stream.<Map<IntBuffer, Integer>>generate(HashMap::new).limit(dimension).toList();
    this.hashes = new SplittableRandom(1).longs(corners).toArray();
    this.budget = budget;
  }

  /** Adds a polytope, given its corners and their numbers. */
  void add(List<Corner> corners, int[] numbers) {
    long[] walls = corners.stream().mapToLong(corner -> corner.walls).toArray();
    int[] all = IntStream.range(0, numbers.length).toArray();
    add(sides.size(), all, walls, numbers);
  }

  List<int[]> of(int dimension) {
    return sides.get(dimension - 1);
  }

  long count() {
    return count;
  }

  /** A face's sides are the largest of the parts that one more wall holds. */
  private int add(int dimension, int[] face, long[] walls, int[] numbers) {
    budget.check();
    long some = 0;
    long all = -1;
    for (int corner : face) {
      some |= walls[corner];
      all &= walls[corner];
    }
    // Per part, the walls that hold all of it, and its hash.
    long[] holders = new long[Long.bitCount(some & ~all)];
    long[] keys = new long[holders.length];
    long left = some & ~all;
    for (int j = 0; j < holders.length; j++, left &= left - 1) {
      holders[j] = -1;
      for (int corner : face) {
        if ((walls[corner] & Long.lowestOneBit(left)) != 0) {
          holders[j] &= walls[corner];
          keys[j] += hashes[numbers[corner]];
        }
      }
    }
    int[] found = new int[holders.length];
    int size = 0;
    for (int j = 0; j < holders.length; j++) {
      if (isLargest(j, holders)) {
        int side = number(dimension - 1, keys[j], holders[j], face, walls, numbers);
        if (side != COLLAPSED) {
          found[size++] = side;
        }
      }
    }
    Arrays.sort(found, 0, size);
    return numberBy(dimension, Complex.odd(Arrays.copyOf(found, size)));
  }

  /** Faces with the same sides are one, however many corners were welded into each of theirs. */
  private int numberBy(int dimension, int[] own) {
    boolean cell = dimension == sides.size();
    if (own.length == 0 && !cell) {
      return COLLAPSED;
    }
    int next = of(dimension).size();
    int number =
        cell
            ? next
            : bySides.get(dimension - 1).computeIfAbsent(IntBuffer.wrap(own), unseen -> next);
    if (number == next) {
      count++;
      of(dimension).add(own);
    }
    return number;
  }

  /** Whether no part has fewer of a part's holders, and no earlier one has the same. */
  private static boolean isLargest(int part, long[] holders) {
    for (int j = 0; j < holders.length; j++) {
      if ((holders[j] & ~holders[part]) == 0 && (j < part || holders[j] != holders[part])) {
        return false;
      }
    }
    return true;
  }

  private int number(
      int dimension, long key, long holders, int[] whole, long[] walls, int[] numbers) {
    Integer number = dimension == 0 ? null : byHash.get(dimension - 1).get(key);
    if (number != null) {
      return number;
    }
    int[] face = new int[whole.length];
    int size = 0;
    for (int corner : whole) {
      if ((walls[corner] & holders) == holders) {
        face[size++] = corner;
      }
    }
    if (dimension == 0) {
      return numbers[face[0]];
    }
    int added = add(dimension, Arrays.copyOf(face, size), walls, numbers);
    byHash.get(dimension - 1).put(key, added);
    return added;
  }
}
