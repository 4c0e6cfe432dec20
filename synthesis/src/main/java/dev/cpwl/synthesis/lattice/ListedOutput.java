package dev.cpwl.synthesis.lattice;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.pieces.Piece;
import java.util.List;

/** One output of a partition: what a lattice has to equal. */
final class ListedOutput {
  private final Partition partition;
  private final int output;
  private final List<Piece> pieces;
  private final List<Row> rows;
  private final Slack slack;

  ListedOutput(Partition partition, List<Piece> pieces, int output) {
    this(partition, pieces, output, partition.slack());
  }

  ListedOutput(Partition partition, List<Piece> pieces, int output, Slack slack) {
    this.partition = partition;
    this.output = output;
    this.pieces = pieces;
    this.rows = pieces.stream().map(piece -> piece.row(output)).toList();
    this.slack = slack;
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

  Piece piece(int index) {
    return pieces.get(index);
  }

  Polyhedron shape(int piece) {
    return piece(piece).shape();
  }

  Affine map(int piece) {
    return piece(piece).affineMap(output);
  }

  Row row(int piece) {
    return rows.get(piece);
  }

  Slack slack() {
    return slack;
  }

  /** Whether a form is at least the affine map all over a piece, but for the slack. */
  boolean isAbove(Row form, int piece) {
    return shape(piece).isAtMost(row(piece), form, slack);
  }

  /** Whether a form is at most the affine map all over a piece, but for the slack. */
  boolean isBelow(Row form, int piece) {
    return shape(piece).isAtMost(form, row(piece), slack);
  }
}
