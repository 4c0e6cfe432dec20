package dev.cpwl.benchmarks.firmware;

import dev.cpwl.benchmarks.firmware.Controller.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables of scan.c and tree.c.
 *
 * <p>The tree is the binary search tree of Tøndel, Johansen and Bemporad (2003). A node takes the
 * hyperplane that leaves the fewest affine maps on its fuller side, and a leaf has one affine map.
 * Equal planes and equal affine maps are stored once.
 */
final class Baselines {
  private final Map<List<Long>, Integer> planeNumbers = new LinkedHashMap<>();
  private final List<Plane> planes = new ArrayList<>();
  private final Map<List<List<Long>>, Integer> mapNumbers = new LinkedHashMap<>();
  private final List<Plane> maps = new ArrayList<>();
  private final List<Integer> rows = new ArrayList<>();
  private final List<Integer> jumps = new ArrayList<>();

  /** A region with the number of its affine map. */
  private record Part(Region region, int map) {}

  /** How many affine maps, and then regions, a plane leaves on the fuller side and on both. */
  private record Split(Plane plane, int mostMaps, int allMaps, int allParts) {
    static final Comparator<Split> BEST =
        Comparator.comparingInt(Split::mostMaps)
            .thenComparingInt(Split::allMaps)
            .thenComparingInt(Split::allParts);
  }

  private Baselines() {}

  static String scan(Controller controller) {
    List<Region> regions = controller.regions();
    return CArrays.floats(
            "HALF_SPACES",
            regions.stream()
                .flatMap(each -> each.halfSpaces().stream())
                .flatMapToDouble(Plane::numbers))
        + CArrays.floats(
            "MAPS",
            regions.stream().flatMap(each -> each.maps().stream()).flatMapToDouble(Plane::numbers))
        + CArrays.indices(
            "HALF_SPACE_COUNTS", regions.stream().map(each -> each.halfSpaces().size()).toList());
  }

  static String tree(Controller controller) {
    Baselines tree = new Baselines();
    // Nodes are numbered breadth first, so that a node's two children are side by side.
    List<List<Part>> nodes = new ArrayList<>();
    nodes.add(controller.regions().stream().map(tree::part).toList());
    for (int node = 0; node < nodes.size(); node++) {
      List<Part> parts = nodes.set(node, List.of());
      Optional<Plane> plane = choose(parts);
      tree.rows.add(plane.map(tree::number).orElse(parts.get(0).map));
      tree.jumps.add(plane.isPresent() ? nodes.size() - node : 0);
      plane.ifPresent(
          split -> Stream.of(1, -1).forEach(side -> nodes.add(cut(parts, split, side))));
    }
    return CArrays.floats("PLANES", tree.planes.stream().flatMapToDouble(Plane::numbers))
        + CArrays.floats("MAPS", tree.maps.stream().flatMapToDouble(Plane::numbers))
        + CArrays.indices("ROWS", tree.rows)
        + CArrays.indices("JUMPS", tree.jumps);
  }

  private Part part(Region region) {
    List<List<Long>> key = region.maps().stream().map(Plane::key).toList();
    if (mapNumbers.putIfAbsent(key, mapNumbers.size()) == null) {
      maps.addAll(region.maps());
    }
    return new Part(region, mapNumbers.getOrDefault(key, 0));
  }

  private int number(Plane plane) {
    return planeNumbers.computeIfAbsent(
        plane.key(),
        key -> {
          planes.add(plane);
          return planes.size() - 1;
        });
  }

  private static Optional<Plane> choose(List<Part> parts) {
    if (parts.stream().allMatch(part -> part.map == parts.get(0).map)) {
      return Optional.empty();
    }
    Map<List<Long>, Plane> halfSpaces =
        parts.stream()
            .map(Part::region)
            .flatMap(region -> region.halfSpaces().stream().filter(region.shape()::restsOn))
            .map(Plane::upright)
            .collect(
                Collectors.toMap(Plane::key, Function.identity(), (a, b) -> a, LinkedHashMap::new));
    return halfSpaces.values().stream()
        .flatMap(halfSpace -> split(parts, halfSpace).stream())
        .min(Split.BEST)
        .map(Split::plane);
  }

  private static Optional<Split> split(List<Part> parts, Plane plane) {
    List<Set<Integer>> sides = List.of(new HashSet<>(), new HashSet<>());
    int count = 0;
    for (Part part : parts) {
      for (int side = 0; side < 2; side++) {
        if (part.region.shape().reaches(plane, 2 * side - 1)) {
          sides.get(side).add(part.map);
          count++;
        }
      }
    }
    int below = sides.get(0).size();
    int above = sides.get(1).size();
    return below == 0 || above == 0
        ? Optional.empty()
        : Optional.of(new Split(plane, Math.max(below, above), below + above, count));
  }

  private static List<Part> cut(List<Part> parts, Plane plane, int side) {
    return parts.stream()
        .filter(part -> part.region.shape().reaches(plane, side))
        .map(part -> new Part(part.region.cut(plane, side), part.map))
        .toList();
  }
}
