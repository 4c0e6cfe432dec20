package dev.cpwl.synthesis.domain;

import dev.cpwl.check.cover.CellComplex;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.domain.FloatingDoubleDescription.Vertex;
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
 * Numbers the faces of some polytopes whose vertices are numbered already. A face is known by a
 * hash of its vertices, so one that is shared is taken apart only once.
 */
final class FaceLattice {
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

  FaceLattice(int dimension, int vertices, Budget budget) {
    this.sides = Stream.<List<int[]>>generate(ArrayList::new).limit(dimension).toList();
    this.byHash = Stream.<Map<Long, Integer>>generate(HashMap::new).limit(dimension).toList();
    this.bySides = Stream.<Map<IntBuffer, Integer>>generate(HashMap::new).limit(dimension).toList();
    this.hashes = new SplittableRandom(1).longs(vertices).toArray();
    this.budget = budget;
  }

  /** Adds a polytope, given its vertices and their numbers. */
  void add(List<Vertex> vertices, int[] numbers) {
    long[] facets = vertices.stream().mapToLong(vertex -> vertex.facets).toArray();
    int[] all = IntStream.range(0, numbers.length).toArray();
    add(sides.size(), all, facets, numbers);
  }

  /** The faces of each dimension from 1 up, as the numbers of their sides. */
  List<List<int[]>> all() {
    return sides;
  }

  /** The vertices of each facet that belongs to an odd number of the polytopes. */
  List<int[]> boundary() {
    List<int[]> cells = of(sides.size());
    List<int[]> found = new ArrayList<>();
    for (int facet :
        CellComplex.odd(CellComplex.gather(IntStream.range(0, cells.size()).toArray(), cells))) {
      int[] faces = {facet};
      for (int dimension = sides.size() - 1; dimension > 0; dimension--) {
        faces = CellComplex.union(faces, of(dimension));
      }
      found.add(faces);
    }
    return found;
  }

  private List<int[]> of(int dimension) {
    return sides.get(dimension - 1);
  }

  long count() {
    return count;
  }

  /** Adds a face. Its sides are the maximal ones among its intersections with one more facet. */
  private int add(int dimension, int[] face, long[] facets, int[] numbers) {
    budget.check();
    long some = 0;
    long all = -1;
    for (int vertex : face) {
      some |= facets[vertex];
      all &= facets[vertex];
    }
    // Per part, the facets that hold all of it, and its hash.
    long[] holders = new long[Long.bitCount(some & ~all)];
    long[] keys = new long[holders.length];
    long left = some & ~all;
    for (int j = 0; j < holders.length; j++, left &= left - 1) {
      holders[j] = -1;
      for (int vertex : face) {
        if ((facets[vertex] & Long.lowestOneBit(left)) != 0) {
          holders[j] &= facets[vertex];
          keys[j] += hashes[numbers[vertex]];
        }
      }
    }
    int[] found = new int[holders.length];
    int size = 0;
    for (int j = 0; j < holders.length; j++) {
      if (isLargest(j, holders)) {
        int side = number(dimension - 1, keys[j], holders[j], face, facets, numbers);
        if (side != COLLAPSED) {
          found[size++] = side;
        }
      }
    }
    Arrays.sort(found, 0, size);
    return numberBy(dimension, CellComplex.odd(Arrays.copyOf(found, size)));
  }

  /** Faces with the same sides are one, however many vertices were welded into each of theirs. */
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

  /**
   * Whether an intersection is maximal: no other lies on a proper subset of its facets, and no
   * earlier one on the same.
   */
  private static boolean isLargest(int part, long[] holders) {
    for (int j = 0; j < holders.length; j++) {
      if ((holders[j] & ~holders[part]) == 0 && (j < part || holders[j] != holders[part])) {
        return false;
      }
    }
    return true;
  }

  private int number(
      int dimension, long key, long holders, int[] whole, long[] facets, int[] numbers) {
    Integer number = dimension == 0 ? null : byHash.get(dimension - 1).get(key);
    if (number != null) {
      return number;
    }
    int[] face = new int[whole.length];
    int size = 0;
    for (int vertex : whole) {
      if ((facets[vertex] & holders) == holders) {
        face[size++] = vertex;
      }
    }
    if (dimension == 0) {
      return numbers[face[0]];
    }
    int added = add(dimension, Arrays.copyOf(face, size), facets, numbers);
    byHash.get(dimension - 1).put(key, added);
    return added;
  }
}
