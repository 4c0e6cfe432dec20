package dev.cpwl.synthesis.tolerances;

import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.jumps.Refusal;
import java.util.List;
import java.util.Set;

/** What the search for a tolerance asks of the compiler. */
public interface Trials {
  /**
   * Compiles a function, and gives the numbers of the cases that are never reached.
   *
   * @throws Refusal unless it compiles
   */
  Set<Integer> compile(Definition function);

  /** Whether the cases of a partial function are shown to fill their convex hull. */
  boolean fillsHull(Definition function);

  /** The full-dimensional pieces of a function, whatever its jumps. */
  List<Region> pieces(Definition function);
}
