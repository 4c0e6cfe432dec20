package dev.cpwl.check.bounds;

import dev.cpwl.model.Affine;
import java.util.List;
import java.util.Optional;

/**
 * One of two values, as a test is in the first or the second segment of its one breakpoint. It may
 * jump there, so until the test is settled only an interval is known of it.
 */
record SelectUnit(Operand test, Operand ifTrue, Operand ifFalse) implements Unit {
  private static final Relaxation.Line IDENTITY = new Relaxation.Line(1, 0);

  @Override
  public List<Operand> operands() {
    return List.of(test, ifTrue, ifFalse);
  }

  @Override
  public Optional<Kink> kink(Enclosure known) {
    return known.middleKink(test);
  }

  private Operand chosen(int segment) {
    return segment == 0 ? ifTrue : ifFalse;
  }

  @Override
  public Affine affineMap(Enclosure known) {
    return chosen(known.firstSegment[test.id]).form;
  }

  @Override
  public Relaxation relax(Propagation pass) {
    Enclosure known = pass.known;
    return known.isSettled(test)
        ? Relaxation.affine(known.forms[chosen(known.firstSegment[test.id]).id], IDENTITY)
        : Relaxation.level(
            SparseForm.ZERO,
            Math.min(known.low[ifTrue.id], known.low[ifFalse.id]),
            Math.max(known.high[ifTrue.id], known.high[ifFalse.id]));
  }

  @Override
  public double estimateAt(Enclosure known, double[] signals) {
    int segment = test.breakpoints.estimateSegment(known.forms[test.id].estimateAt(signals));
    return known.forms[chosen(segment).id].estimateAt(signals);
  }
}
