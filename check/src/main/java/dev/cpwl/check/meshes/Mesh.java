package dev.cpwl.check.meshes;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.cover.Cover;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Region;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Untrusted evidence that a circuit has the affine maps of some regions.
 *
 * @param tiles polyhedra that fill a convex set without overlap, on which the circuit is affine
 * @param covers for each region, the tiles that cover it
 */
public record Mesh(Tessellation tiles, List<TileCover> covers) {
  public Mesh {
    covers = List.copyOf(covers);
  }

  /** The tiles, and the reason why the circuit has their maps. */
  public sealed interface Tessellation {
    List<Region> list();
  }

  /**
   * Polygons, for a circuit that is two layers of ReLUs.
   *
   * @param hull forms that are all at most 0 on the set that the polygons fill
   * @param anchor a point of its interior
   */
  public record Polygons(@Override List<Region> list, List<Affine> hull, List<BigFraction> anchor)
      implements Tessellation {
    public Polygons {
      list = List.copyOf(list);
      hull = List.copyOf(hull);
      anchor = List.copyOf(anchor);
      require(anchor.size() == 2, "the anchor is not in the plane");
    }
  }

  /**
   * Simplices, for a circuit that is a sum of hats and maxes.
   *
   * @param supports one for each gate
   */
  public record Simplices(Triangulation triangulation, List<Support> supports)
      implements Tessellation {
    public Simplices {
      supports = List.copyOf(supports);
    }

    @Override
    public List<Region> list() {
      return triangulation.simplices();
    }
  }

  /**
   * The simplices that a gate is about: those round a vertex, or else all.
   *
   * @param winners for a max, its largest operand on each of those simplices; empty for a hat
   */
  public record Support(OptionalInt centre, List<Integer> winners) {
    public Support {
      winners = List.copyOf(winners);
    }
  }

  /**
   * The tiles that cover a region.
   *
   * @param certificate covers the region by those tiles' {@link MeshCheck#agreement agreements}
   *     with it. There is none if it has one tile, which {@link MeshCheck#repeats repeats} it.
   */
  public record TileCover(List<Integer> tiles, Optional<Cover> certificate) {
    public TileCover {
      tiles = List.copyOf(tiles);
      require(certificate.isPresent() || tiles.size() == 1, "a cover has no certificate");
    }
  }
}
