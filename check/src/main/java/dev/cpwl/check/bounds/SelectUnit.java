package dev.cpwl.check.bounds;

import dev.cpwl.model.Affine;
import java.util.List;
import java.util.Optional;

/**
 * One of two values, as a test is in the first or the second segment of its one breakpoint. It may
 * jump there, so until the test is settled only an interval is known of it.
 */
record SelectUnit(Operand test, Operand ifTrue, Operand ifFalse) implements Unit {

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
    SparseForm value = known.forms[chosen(known.firstSegment[test.id]).id];
    return known.isSettled(test)
        ? Relaxation.affine(value, Relaxation.Line.IDENTITY)
        : Relaxation.level(SparseForm.ZERO, this, known);
  }

  @Override
  public double ceiling(Enclosure known, int sign) {
    return sign > 0
        ? Math.max(known.high[ifTrue.id], known.high[ifFalse.id])
        : -Math.min(known.low[ifTrue.id], known.low[ifFalse.id]);
  }

  @Override
  public double estimateAt(Enclosure known, double[] signals) {
    int segment = test.breakpoints.estimateSegment(known.forms[test.id].estimateAt(signals));
    return known.forms[chosen(segment).id].estimateAt(signals);
  }
}
