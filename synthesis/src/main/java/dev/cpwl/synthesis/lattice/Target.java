package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Affine;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.pieces.Partition;
import java.util.List;

/** One output of a partition, or its negative: what a lattice has to equal. */
public final class Target {
  private final Partition partition;
  private final int output;
  private final boolean negated;
  private final List<Row> rows;
  private final Slack slack;

  private Target(Partition partition, int output, boolean negated) {
    this.partition = partition;
    this.output = output;
    this.negated = negated;
    this.rows =
        partition.pieces().stream()
            .map(piece -> negated ? piece.row(output).negate() : piece.row(output))
            .toList();
    this.slack = partition.slack();
  }

  public static Target of(Partition partition, int output) {
    return new Target(partition, output, false);
  }

  /** The negative, whose max of mins is a min of maxes for this. */
  Target negate() {
    return new Target(partition, output, !negated);
  }

  Partition partition() {
    return partition;
  }

  int output() {
    return output;
  }

  /** The number of pieces. */
  int size() {
    return rows.size();
  }

  int dimension() {
    return partition.dimension();
  }

  Polyhedron shape(int piece) {
    return partition.pieces().get(piece).shape();
  }

  Affine law(int piece) {
    Affine law = partition.pieces().get(piece).law(output);
    return negated ? law.negate() : law;
  }

  Row row(int piece) {
    return rows.get(piece);
  }

  Slack slack() {
    return slack;
  }

  /** Whether a form is at least the law all over a piece, but for the slack. */
  boolean isAbove(Row form, int piece) {
    return shape(piece).isAtMost(row(piece), form, slack);
  }

  /** Whether a form is at most the law all over a piece, but for the slack. */
  boolean isBelow(Row form, int piece) {
    return shape(piece).isAtMost(form, row(piece), slack);
  }
}
