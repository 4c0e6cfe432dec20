package dev.cpwl.check.bounds;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A polyline of one operand, such as a ReLU. Across one kink it lies between its chord and its two
 * segments' lines, which is the triangle relaxation. Across more it lies between two lines that are
 * parallel to the chord.
 */
record CurveUnit(Operand argument, Segments segments) implements Unit {
  /** More segments than this are not worth a row each in an exact linear program. */
  private static final int MAX_SUPPORTS = 16;

  @Override
  public List<Operand> operands() {
    return List.of(argument);
  }

  @Override
  public Optional<Kink> kink(Enclosure known) {
    return known.middleKink(argument);
  }

  @Override
  public Affine affineMap(Enclosure known) {
    return segments.polyline.affineMap(known.firstSegment[argument.id], argument.form);
  }

  @Override
  public Relaxation relax(Propagation pass) {
    Enclosure known = pass.known;
    SparseForm form = known.forms[argument.id];
    int first = known.firstSegment[argument.id];
    int last = known.lastSegment[argument.id];
    Relaxation.Line left = segments.lines[first];
    if (first == last) {
      return Relaxation.affine(form, left);
    }
    Relaxation.Line right = segments.lines[last];
    double low = known.low[argument.id];
    double high = known.high[argument.id];
    double chord = (right.estimateAt(high) - left.estimateAt(low)) / (high - low);
    if (!Double.isFinite(chord) || !Double.isFinite(high - low)) {
      return Relaxation.level(form, this, known);
    }
    int bend = last == first + 1 ? segments.bends[first] : 0;
    // Of the two segments, the longer one leaves the smaller area to the function.
    List<Relaxation.Line> both =
        low + high > 2 * segments.knots[first] ? List.of(right, left) : List.of(left, right);
    return Relaxation.between(
        form,
        bend > 0 ? both : List.of(new Relaxation.Line(chord, -rise(known, chord, -1))),
        bend < 0 ? both : List.of(new Relaxation.Line(chord, rise(known, chord, 1))));
  }

  @Override
  public double ceiling(Enclosure known, int sign) {
    return rise(known, 0, sign);
  }

  private double rise(Enclosure known, double slope, int sign) {
    int id = argument.id;
    return segments.rise(
        known.firstSegment[id], known.lastSegment[id], known.low[id], known.high[id], slope, sign);
  }

  /** Where the polyline is convex it is above each segment's line, and where concave, below. */
  @Override
  public List<Affine> supports(Enclosure known, Affine value) {
    int first = known.firstSegment[argument.id];
    int last = known.lastSegment[argument.id];
    List<Affine> supports = new ArrayList<>();
    for (int sign = -1; sign <= 1 && last - first < MAX_SUPPORTS; sign += 2) {
      int opposite = -sign;
      if (Arrays.stream(segments.bends, first, last).noneMatch(bend -> bend == opposite)) {
        for (int segment = first; segment <= last; segment++) {
          Affine line = segments.polyline.affineMap(segment, argument.form);
          supports.add(sign > 0 ? line.minus(value) : value.minus(line));
        }
      }
    }
    return supports;
  }

  @Override
  public double estimateAt(Enclosure known, double[] signals) {
    double x = known.forms[argument.id].estimateAt(signals);
    return segments.estimateLine(x).estimateAt(x);
  }
}
