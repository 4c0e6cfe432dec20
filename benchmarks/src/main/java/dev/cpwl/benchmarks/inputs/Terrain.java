package dev.cpwl.benchmarks.inputs;

import java.util.Locale;
import java.util.Random;

/**
 * Random heights over a square of shaken grid points, written out as a case for each triangle.
 * Unlike a {@link Mesh}, it is made in linear time.
 */
final class Terrain {
  private static final int STEP = 100;
  private static final int SHAKE = 20;

  /** A point with its height, in thousandths. */
  private record Corner(long x, long y, long z) {
    Corner minus(Corner other) {
      return new Corner(x - other.x, y - other.y, z - other.z);
    }
  }

  private Terrain() {}

  /** The text for so many cells a side, each of two triangles. */
  static String of(int cells) {
    Random random = new Random(cells);
    Corner[][] corners = new Corner[cells + 1][cells + 1];
    for (int i = 0; i <= cells; i++) {
      for (int j = 0; j <= cells; j++) {
        corners[i][j] =
            new Corner(place(i, cells, random), place(j, cells, random), random.nextInt(10_000));
      }
    }
    StringBuilder text = new StringBuilder("function terrain(x, y) {\n");
    text.append("  domain 0 <= [x, y] <= " + STEP * cells + ";\n  return piecewise {\n");
    for (int i = 0; i < cells; i++) {
      for (int j = 0; j < cells; j++) {
        text.append(triangle(corners[i][j], corners[i + 1][j], corners[i + 1][j + 1]));
        text.append(triangle(corners[i][j], corners[i + 1][j + 1], corners[i][j + 1]));
      }
    }
    return text + "  };\n}\n";
  }

  private static long place(int index, int cells, Random random) {
    return (long) STEP * index + (index % cells == 0 ? 0 : random.nextInt(-SHAKE, SHAKE + 1));
  }

  /** The case for corners that run anticlockwise. */
  private static String triangle(Corner a, Corner b, Corner c) {
    Corner u = b.minus(a);
    Corner v = c.minus(a);
    long area = u.x * v.y - u.y * v.x;
    long alongX = u.z * v.y - u.y * v.z;
    long alongY = u.x * v.z - u.z * v.x;
    return String.format(
        Locale.ROOT,
        "    %s and %s and %s -> (%dx %+dy %+d) / %d;\n",
        halfSpace(a, b),
        halfSpace(b, c),
        halfSpace(c, a),
        alongX,
        alongY,
        area * a.z - alongX * a.x - alongY * a.y,
        1000 * area);
  }

  private static String halfSpace(Corner from, Corner to) {
    Corner edge = to.minus(from);
    return String.format(
        Locale.ROOT, "%dx %+dy <= %d", edge.y, -edge.x, edge.y * from.x - edge.x * from.y);
  }
}
