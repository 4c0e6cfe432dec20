package dev.cpwl.check.layers;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Damage;
import dev.cpwl.check.Forms;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Forged derivations, each of which would pass off a wrong network if one rule were missing. */
class LayerCheckTest {
  private static final Affine X = Affine.ofVariable(0);
  private static final Interval POSITIVE =
      new Interval(Optional.of(BigFraction.ZERO), Optional.empty());
  private static final Extremum RELU = new Extremum(Kind.MAX, List.of(X, Affine.ZERO));
  private static final Curve BENT =
      new Curve(
          X,
          new Polyline(
              List.of(BigFraction.ZERO),
              List.of(BigFraction.ZERO),
              BigFraction.ZERO,
              BigFraction.ONE));
  private static final DerivationStep HINGE = new DerivationStep.Hinge(X, Optional.empty());
  private static final ReluClaim FIRST = new ReluClaim.Scaled(1, BigFraction.ONE);

  @Test
  void aReluIsDroppedOnlyWhereItCannotSwitch() {
    List<DerivationStep> steps =
        List.of(
            new DerivationStep.Pair(Kind.MAX, Affine.ZERO, X, new ReluClaim.Stable(X, true)),
            selection(1));
    checkAffine(RELU, POSITIVE, X, steps);
    assertRejected("a ReLU may switch", () -> checkAffine(RELU, Interval.ALL, X, steps));
  }

  @Test
  void aClaimedRangeMustBeThatOfAnEqualForm() {
    ReluClaim off = new ReluClaim.Stable(Affine.ZERO, false);
    assertRejected(
        "differ in a weight",
        () ->
            checkAffine(
                RELU,
                Interval.ALL,
                Affine.ZERO,
                List.of(new DerivationStep.Pair(Kind.MAX, Affine.ZERO, X, off), selection(1))));
    assertRejected(
        "differ in a weight",
        () ->
            checkAffine(
                RELU,
                Interval.ALL,
                Affine.ZERO,
                List.of(new DerivationStep.Sum(List.of(X, Affine.ZERO)))));
  }

  @Test
  void aTreeMustHaveJustTheGatesOperandsAndKind() {
    assertRejected(
        "operand is left out", () -> checkAffine(RELU, Interval.ALL, X, List.of(selection(0))));
    DerivationStep min =
        new DerivationStep.Pair(Kind.MIN, X, Affine.ZERO, new ReluClaim.Stable(X, true));
    assertRejected(
        "an operand too many",
        () -> checkAffine(RELU, POSITIVE, Affine.ZERO, List.of(min, selection(1))));
    DerivationStep more =
        new DerivationStep.Pair(
            Kind.MAX,
            X,
            X.plus(BigFraction.ONE),
            new ReluClaim.Stable(Affine.of(BigFraction.ONE), true));
    assertRejected(
        "an operand too many",
        () -> checkAffine(RELU, POSITIVE, X.plus(BigFraction.ONE), List.of(more, selection(1))));
  }

  @Test
  void aHingeMustBeOneAndCannotBeItsOwnTwin() {
    DerivationStep sum = new DerivationStep.Sum(List.of(X));
    assertRejected(
        "no hinge",
        () ->
            checkAffine(
                RELU,
                Interval.ALL,
                X,
                List.of(
                    sum, new DerivationStep.Pair(Kind.MAX, Affine.ZERO, X, FIRST), selection(2))));
    assertRejected(
        "undefined",
        () ->
            checkAffine(
                RELU, Interval.ALL, X, List.of(new DerivationStep.Hinge(X, Optional.of(FIRST)))));
  }

  @Test
  void aNegatedHingeIsNotTheHinge() {
    List<DerivationStep> steps =
        List.of(HINGE, new DerivationStep.Pair(Kind.MAX, Affine.ZERO, X, FIRST), selection(2));
    check(
        RELU,
        Interval.ALL,
        List.of(List.of(X), List.of(X)),
        new Derivation(steps, List.of(List.of(FIRST))));
    Derivation negated = new Derivation(steps, List.of(List.of(FIRST.times(BigFraction.of(-1)))));
    assertRejected(
        "differ in a weight",
        () ->
            check(RELU, Interval.ALL, List.of(List.of(X.negate()), List.of(X.negate())), negated));
  }

  @Test
  void aKinkIsLeftOutOnlyIfItIsNeverPassed() {
    List<DerivationStep> right =
        List.of(new DerivationStep.CurveGate(X, List.of(), X, 1, Map.of()));
    checkAffine(BENT, POSITIVE, X, right);
    assertRejected("kink is left out", () -> checkAffine(BENT, Interval.ALL, X, right));
    List<DerivationStep> left = List.of(new DerivationStep.CurveGate(X, List.of(), X, 0, Map.of()));
    assertRejected("kink is left out", () -> checkAffine(BENT, POSITIVE, Affine.ZERO, left));
  }

  @Test
  void aCurveIsClampedOnlyWhereItIsLevel() {
    DerivationStep clamp =
        new DerivationStep.Pair(Kind.MIN, X, Affine.ZERO, new ReluClaim.Stable(X, true));
    DerivationStep bends = new DerivationStep.CurveGate(X, List.of(1), Affine.ZERO, 0, Map.of());
    assertRejected(
        "not level", () -> checkAffine(BENT, POSITIVE, Affine.ZERO, List.of(clamp, bends)));
  }

  @Test
  void everyGateNeedsItsStep() {
    assertRejected("a gate is left out", () -> checkAffine(RELU, POSITIVE, X, List.of()));
    assertRejected("another kind", () -> checkAffine(BENT, POSITIVE, X, List.of(selection(0))));
  }

  @Test
  void aDamagedDerivationIsRejectedOrTheNetworkIsStillTheCircuit() {
    record Evidence(Circuit circuit, List<Interval> box, Network network, Derivation derivation) {}
    // Both circuits are min(relu(x), 1), which the network has as h - relu(h - 1) for h = relu(x).
    Network network =
        new Network(1, List.of(List.of(X), List.of(form(1, -1), X), List.of(form(-1, 1, 0))));
    Affine pair = Affine.ofVariable(2);
    ReluClaim second = new ReluClaim.Scaled(3, BigFraction.ONE);
    List<List<ReluClaim>> neurons =
        List.of(List.of(FIRST), List.of(second, new ReluClaim.Stable(pair, true)));
    List<DerivationStep> shared =
        List.of(
            HINGE,
            new DerivationStep.Pair(Kind.MAX, Affine.ZERO, X, FIRST),
            new DerivationStep.Hinge(form(0, 0, 1, -1), Optional.empty()));
    Gate cap =
        new Curve(
            Affine.ofVariable(1),
            new Polyline(numbers(1), numbers(1), BigFraction.ONE, BigFraction.ZERO));
    Gate ramp =
        new Curve(
            X, new Polyline(numbers(0, 1), numbers(0, 1), BigFraction.ZERO, BigFraction.ZERO));
    BiFunction<List<Gate>, Stream<DerivationStep>, Evidence> evidence =
        (gates, steps) ->
            new Evidence(
                new Circuit(1, gates, List.of(Affine.ofVariable(gates.size()))),
                List.of(Forms.interval(-2, 3)),
                network,
                new Derivation(Stream.concat(shared.stream(), steps).toList(), neurons));
    for (Evidence valid :
        List.of(
            evidence.apply(
                List.of(RELU, cap),
                Stream.of(
                    selection(2),
                    new DerivationStep.CurveGate(pair, List.of(), pair, 0, Map.of(0, second)))),
            evidence.apply(
                List.of(ramp),
                Stream.of(
                    new DerivationStep.Sum(List.of(pair, Affine.ofVariable(1))),
                    new DerivationStep.Hinge(X, Optional.of(FIRST)),
                    new DerivationStep.CurveGate(X, List.of(2), pair, 1, Map.of(1, second)))))) {
      Damage.assertRejectedOrTrue(
          valid,
          own -> {
            LayerCheck.check(own.circuit, own.box, own.network, own.derivation, Budget.UNLIMITED);
            return own;
          },
          own ->
              assertThat(Forms.grid(1, -4, 4))
                  .filteredOn(
                      point ->
                          own.box.get(0).halfSpacesOf(X).stream()
                              .allMatch(side -> side.evaluate(point::get).signum() <= 0))
                  .allMatch(
                      point -> own.network.evaluate(point).equals(own.circuit.evaluate(point))));
    }
  }

  private static DerivationStep selection(int tree) {
    return new DerivationStep.ExtremumGate(RELU.operands(), Affine.ofVariable(tree));
  }

  private static void checkAffine(
      Gate gate, Interval side, Affine output, List<DerivationStep> steps) {
    check(gate, side, List.of(List.of(output)), new Derivation(steps, List.of()));
  }

  private static void check(
      Gate gate, Interval side, List<List<Affine>> layers, Derivation derivation) {
    Circuit circuit = new Circuit(1, List.of(gate), List.of(Affine.ofVariable(1)));
    LayerCheck.check(circuit, List.of(side), new Network(1, layers), derivation, Budget.UNLIMITED);
  }
}
