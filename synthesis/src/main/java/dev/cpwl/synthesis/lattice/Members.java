package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.synthesis.layers.CompactLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The distinct affine maps of one output, each with the pieces where it is above or below that
 * output.
 */
public final class Members {
  /**
   * A circuit for the output, not yet proved. Each operand is a form of the inputs or one gate.
   *
   * @param repairs how often it names a member that is none of the affine maps
   */
  public record LatticeCircuit(Circuit circuit, int repairs) {}

  /** One setting of a {@link LatticeFormSearch}. */
  private record SearchSetting(double leftover, List<Dominance> sides) {}

  private static final List<Dominance> BOTH = List.of(Dominance.values());

  /** From the small to the shallow. The last two are a max of mins and a min of maxes. */
  private static final List<SearchSetting> SETTINGS =
      List.of(
          new SearchSetting(0.8, BOTH),
          new SearchSetting(0.65, BOTH),
          new SearchSetting(0.5, BOTH),
          new SearchSetting(0.3, BOTH),
          new SearchSetting(0.1, BOTH),
          new SearchSetting(0, BOTH),
          new SearchSetting(0, List.of(Dominance.ABOVE)),
          new SearchSetting(0, List.of(Dominance.BELOW)));

  /**
   * A layout needs fewer neurons if it has about this many layers to spare, since it can then chain
   * its gates.
   */
  private static final int SPARE_LAYERS = 3;

  /**
   * Up to this many pairs of an affine map and a piece, formulas are reworked, which takes 5 times
   * as long.
   */
  static final long REWORKED_PAIRS = 1_000_000;

  /** Up to this many pairs, every setting is tried. */
  private static final long FEW_PAIRS = 20_000;

  private final ListedOutput target;
  private final List<Member> maps;

  Members(ListedOutput target, Components components, Budget budget) {
    this.target = target;
    this.maps = DominanceTable.of(components.forms(), target, budget);
  }

  ListedOutput target() {
    return target;
  }

  List<Member> components() {
    return maps;
  }

  /** The number of members that Algorithm 1's terms have before any repair. */
  public long inPaperTerms() {
    return maps.stream()
        .flatMapToLong(map -> Arrays.stream(map.on(Dominance.ABOVE)))
        .map(Long::bitCount)
        .sum();
  }

  /**
   * The circuit that promises the fewest neurons within some layers, or else the shallowest.
   *
   * @throws dev.cpwl.synthesis.jumps.Refusal if the function jumps
   */
  public LatticeCircuit smallestCircuit(int maxLayers, Budget budget) {
    long pairs = (long) maps.size() * target.size();
    int roomy = maxLayers - 1 - SPARE_LAYERS;
    Repairs repairs = new Repairs(target, budget);
    PieceSet all = PieceSet.all(target.size());
    List<LatticeCircuit> found = new ArrayList<>();
    for (SearchSetting setting : SETTINGS) {
      budget.advance("finding a lattice form", found.size());
      LatticeFormSearch search =
          new LatticeFormSearch(setting.leftover, setting.sides, repairs::serving, budget);
      Subproblem problem =
          new Subproblem(all, all, Stream.concat(maps.stream(), repairs.made()).toList());
      Formula formula = search.solve(problem);
      repairs.refuseIfAnyFailed();
      if (pairs <= REWORKED_PAIRS) {
        formula = search.rework(formula, problem, Math.max(formula.depth(), roomy));
      }
      found.add(circuitOf(formula, repairs));
      // No setting is shallower than one gate, and the next ones are only larger.
      if (formula.operands().stream().noneMatch(Formula::isGate)
          || (formula.depth() <= roomy && pairs > FEW_PAIRS)) {
        break;
      }
    }
    return found.get(
        CompactLayout.likeliest(
            found.stream().map(LatticeCircuit::circuit).toList(), maxLayers, budget));
  }

  private LatticeCircuit circuitOf(Formula formula, Repairs repairs) {
    GraphBuilder builder = new GraphBuilder(target.dimension());
    Set<Member> made = Set.copyOf(repairs.made().toList());
    return new LatticeCircuit(
        builder.circuit(List.of(formula.addTo(builder))),
        (int) formula.members().filter(made::contains).count());
  }
}
