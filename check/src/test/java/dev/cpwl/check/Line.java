package dev.cpwl.check;

import static dev.cpwl.check.Forms.atMostZero;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.pieces.ListingStep.Arm;
import dev.cpwl.check.pieces.ListingStep.Hidden;
import dev.cpwl.check.pieces.ListingStep.Piece;
import dev.cpwl.check.pieces.ListingStep.Split;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Claim;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** Functions of one input on [-2, 6], and their way through the checker. */
final class Line {
  static final List<List<BigFraction>> POINTS = Forms.grid(1, -2, 6);
  static final Affine X = Affine.ofVariable(0);
  static final Affine S1 = Affine.ofVariable(1);
  static final Affine S2 = Affine.ofVariable(2);
  private static final Span SPAN = Span.ofFile("f.cpwl");

  /** The cases x &lt;= 0, 0 &lt;= x &lt;= 2 and x &gt; 2. */
  static final List<Condition> THREE_CASES =
      List.of(
          new Condition.Below(X, false),
          Condition.inside(List.of(X.negate(), form(1, -2))),
          new Condition.Below(form(-1, 2), true));

  /** It is 0, x and 2 in those cases. */
  static final Graph RAMP = piecewise(Branching.Kind.CASES, THREE_CASES, Affine.ZERO, X, form(2));

  static final List<ListingStep> RAMP_STEPS =
      List.of(
          new ListingStep.Cases(0, 3),
          new Arm(1),
          new Piece(List.of(row(1, 0))),
          new Arm(1),
          new Piece(List.of(row(-1, 0), row(1, -2))),
          new Arm(1),
          new Piece(List.of(row(-1, 2))),
          new Split(atMostZero(1, 0)),
          new Hidden(0, 0),
          new Split(atMostZero(1, -2)),
          new Hidden(0, 1),
          new Hidden(0, 2));

  private Line() {}

  static Graph piecewise(Branching.Kind kind, List<Condition> conditions, Affine... values) {
    List<Branching.Arm> arms =
        conditions.stream().map(own -> new Branching.Arm(own, SPAN)).toList();
    return new Graph(
        1,
        List.of(new Pick(0, List.of(values))),
        List.of(new Branching(kind, arms, SPAN, Optional.empty())),
        List.of(S1));
  }

  /** The function whose value is the last of some gates. */
  static Graph gates(int inputs, Node... nodes) {
    return new Graph(
        inputs, List.of(nodes), List.of(), List.of(Affine.ofVariable(inputs + nodes.length - 1)));
  }

  /** A function with no tolerance, whose first input lies in [-2, 6]. */
  static Subject subject(Graph graph) {
    return subject(graph, Collections.nCopies(graph.inputs(), BigFraction.ZERO));
  }

  /** The same with crack widths. */
  static Subject subject(Graph graph, List<BigFraction> widths) {
    Signature signature =
        new Signature(
            "",
            "f",
            "",
            List.of(new Signature.Parameter("x", graph.inputs(), true)),
            1,
            false,
            SPAN);
    List<Affine> domain = Forms.interval(-2, 6).halfSpacesOf(X);
    Definition definition =
        new Definition(signature, graph, domain, SPAN, BigFraction.ZERO, Optional.of(widths));
    return proved(
        Subject.of(definition, Subject.plainBox(domain, graph.inputs()), Budget.UNLIMITED));
  }

  static Cases cases(Scope scope, List<ListingStep> steps) {
    return proved(Cases.of(scope, steps, Forms.numbers(1)));
  }

  static Pieces pieces(Scope scope, List<ListingStep> steps) {
    return cases(scope, steps).covered(List.of());
  }

  /** A result, with a certificate for each of its claims that is true. */
  static <T> T proved(Obligations<T> held) {
    return held.discharge(held.claims().stream().map(Line::certificate).toList(), Budget.UNLIMITED);
  }

  /** On a line, a bound needs one half-space and a contradiction two, so all can be tried. */
  private static Farkas certificate(Claim claim) {
    HalfSpace goal = claim.goal();
    Cell cell = goal.strict() ? claim.cell().cut(goal.complement()) : claim.cell();
    List<BigInteger> slopes =
        cell.halfSpaces().stream().map(side -> side.exact().entry(0).abs()).toList();
    List<Farkas> all = new ArrayList<>(List.of(Forms.exact(1)));
    for (int i = 0; i < slopes.size(); i++) {
      all.add(new Farkas.Exact(slopes.get(i), List.of(i), List.of(goal.row().entry(0).abs())));
      all.add(new Farkas.Exact(BigInteger.ZERO, List.of(i), List.of(BigInteger.ONE)));
      for (int j = 0; j < i; j++) {
        all.add(
            new Farkas.Exact(
                BigInteger.ZERO, List.of(i, j), List.of(slopes.get(j), slopes.get(i))));
      }
    }
    return all.stream()
        .filter(own -> claim.cell().implies(goal, own))
        .findFirst()
        .orElse(Farkas.NONE);
  }

  /** Asserts that a circuit is as near a function as the checker says. */
  static void assertNear(Match match, Graph graph) {
    for (List<BigFraction> point : POINTS) {
      BigFraction value = Interpreter.evaluate(graph, point).orElseThrow().get(0);
      assertThat(Numbers.roundUp(match.circuit().evaluate(point).get(0).subtract(value).abs()))
          .isLessThanOrEqualTo(match.error());
    }
  }
}
