package dev.cpwl.check.cover;

import static dev.cpwl.check.Rejection.index;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Evidence that some cases fill a polytope but for cracks: a complex with a cell for each case, in
 * which neighbours share their vertices although the cases' own differ by noise.
 */
public final class CellComplex {
  final double[] inner;
  final List<double[]> vertices;
  final List<List<int[]>> faces = new ArrayList<>();
  final List<Cell> sources;
  final List<Map<Integer, double[]>> anchors = new ArrayList<>();

  /**
   * Copies and validates the evidence.
   *
   * @param inner a point inside the polytope
   * @param faces for each dimension from 1 to n, each face as the numbers of its sides, which are
   *     faces of one dimension less. Those of dimension n are the cells.
   * @param sources the case of each cell
   * @param anchors for each cell and each of its vertices, a point nearby that is inside the case
   */
  public CellComplex(
      double[] inner,
      List<double[]> vertices,
      List<List<int[]>> faces,
      List<Cell> sources,
      List<Map<Integer, double[]>> anchors) {
    int n = faces.size();
    this.inner = point(inner, n);
    this.vertices = vertices.stream().map(vertex -> point(vertex, n)).toList();
    this.sources = List.copyOf(sources);
    int below = this.vertices.size();
    for (List<int[]> level : faces) {
      List<int[]> copy = level.stream().map(int[]::clone).toList();
      for (int[] face : copy) {
        for (int side : face) {
          index(side, below, "face");
        }
      }
      this.faces.add(copy);
      below = copy.size();
    }
    for (Map<Integer, double[]> own : anchors) {
      Map<Integer, double[]> copy = new HashMap<>();
      own.forEach((vertex, anchor) -> copy.put(vertex, point(anchor, n)));
      this.anchors.add(copy);
    }
    require(
        n > 0 && this.sources.size() == below && this.anchors.size() == below,
        "a cell of a complex has no case");
    require(
        this.sources.stream().allMatch(source -> source.dimension() == n),
        "a case has another dimension than its complex");
  }

  private static double[] point(double[] given, int dimension) {
    double[] point = given.clone();
    boolean finite = point.length == dimension;
    for (double x : point) {
      finite &= Double.isFinite(x);
    }
    require(finite, "a point of a complex is not finite, or has another dimension");
    return point;
  }

  /** What is left once equal members have cancelled in pairs. It overwrites its argument. */
  public static int[] odd(int[] sorted) {
    int kept = 0;
    for (int member : sorted) {
      if (kept > 0 && sorted[kept - 1] == member) {
        kept--;
      } else {
        sorted[kept++] = member;
      }
    }
    return Arrays.copyOf(sorted, kept);
  }

  /** The members of some lists, in rising order. */
  public static int[] gather(int[] chosen, List<int[]> lists) {
    int size = 0;
    for (int k : chosen) {
      size += lists.get(k).length;
    }
    int[] all = new int[size];
    for (int k : chosen) {
      size -= lists.get(k).length;
      System.arraycopy(lists.get(k), 0, all, size, lists.get(k).length);
    }
    Arrays.sort(all);
    return all;
  }

  /** The same without repeats. */
  public static int[] union(int[] chosen, List<int[]> lists) {
    int[] all = gather(chosen, lists);
    int kept = 0;
    for (int member : all) {
      if (kept == 0 || all[kept - 1] != member) {
        all[kept++] = member;
      }
    }
    return Arrays.copyOf(all, kept);
  }
}
