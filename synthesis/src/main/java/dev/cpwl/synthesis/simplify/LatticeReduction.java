package dev.cpwl.synthesis.simplify;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.jumps.Refusal;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.lattice.SlackLattice;
import dev.cpwl.synthesis.pieces.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Writes each output of a function's pieces as a {@link SlackLattice}. The affine maps are rounded
 * first, so the search spends whatever error the rounding leaves.
 */
final class LatticeReduction implements Reduction {
  /** The share of the error by which rounding may move an affine map anywhere on the pieces. */
  private static final double FOR_ROUNDING = 0.1;

  /** The share of the error that the search takes. The rest is for the rounding of the proof. */
  private static final BigFraction FOR_SEARCH = BigFraction.of(999, 1000);

  private final ListedFunction listed;
  private final Budget budget;
  private final OutputClamps clamps;
  private final Box box;

  LatticeReduction(Synthesis source, ListedFunction listed) {
    this.listed = listed;
    this.budget = source.settings().budget();
    this.clamps = new OutputClamps(source);
    this.box =
        listed.partition().pieces().stream()
            .map(piece -> piece.shape().box())
            .reduce(Box::hull)
            .orElseThrow();
  }

  @Override
  public Optional<Proposal> propose(List<BigFraction> allowed) {
    Problem problem = listed.partition().problem();
    GraphBuilder builder = new GraphBuilder(problem.signature().inputs());
    List<Affine> outputs = new ArrayList<>();
    long before = 0;
    long after = 0;
    try {
      for (int output = 0; output < allowed.size(); output++) {
        Circuit lattice = lattice(output, allowed.get(output));
        outputs.addAll(builder.apply(lattice, problem.scope().coordinates()));
        before += listed.components(output).forms().size();
        after += members(lattice);
      }
    } catch (Refusal jumpOverTheError) {
      return Optional.empty();
    }
    Proposal.Count count = new Proposal.Count("affine maps", before, after);
    return clamps
        .applyTo(builder.circuit(outputs), allowed, output -> true)
        .map(clamped -> new Proposal.OfGates(clamped, count));
  }

  private Circuit lattice(int output, BigFraction allowed) {
    UnaryOperator<Affine> rounding =
        map -> allowed.signum() > 0 ? rounded(map, allowed.doubleValue()) : map;
    return SlackLattice.find(
        listed, output, Slack.of(allowed.multiply(FOR_SEARCH)), rounding, budget);
  }

  /** The map turns about the middle of the box. Along an unbounded axis its slope stays. */
  private Affine rounded(Affine map, double allowed) {
    double room = 2 * FOR_ROUNDING * allowed / (box.dimension() + 1);
    Affine.Sum sum = Affine.sum();
    BigFraction constant = map.constant();
    for (int term = 0; term < map.size(); term++) {
      int axis = map.variable(term);
      double radius = (box.high(axis) - box.low(axis)) / 2;
      BigFraction weight = map.weight(term);
      if (Double.isFinite(radius)) {
        weight = DecimalStep.atMost(room / radius).round(weight);
        BigFraction middle = BigFraction.from(box.low(axis) + radius);
        constant = constant.add(map.weight(term).subtract(weight).multiply(middle));
      }
      sum.add(weight, axis);
    }
    return sum.add(DecimalStep.atMost(room).round(constant)).build();
  }

  private static long members(Circuit lattice) {
    return Stream.concat(
            lattice.gates().stream().flatMap(gate -> gate.operands().stream()),
            lattice.outputs().stream())
        .filter(form -> form.readsBelow(lattice.inputs()))
        .distinct()
        .count();
  }
}
