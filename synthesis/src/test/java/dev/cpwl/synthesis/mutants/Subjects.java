package dev.cpwl.synthesis.mutants;

import dev.cpwl.check.Scope;
import dev.cpwl.check.Subject;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Progress;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.partition.Partitioner;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.pieces.Problem;

/** Takes a function through the checker's first steps, for tests that damage what follows. */
public final class Subjects {
  private Subjects() {}

  /** A function to prove on one thread. */
  public static Subject of(Definition function) {
    return proved(
        Subject.of(
            function,
            Subject.plainBox(function.halfSpaces(), function.graph().inputs()),
            new Budget(1, Progress.NONE)));
  }

  /** What some obligations hold back, given the best certificates that can be found. */
  public static <T> T proved(Obligations<T> obligations) {
    return FarkasProver.prove(obligations, Budget.UNLIMITED);
  }

  /** A function's true pieces. */
  static Partition partition(Subject subject) {
    return Partitioner.exactly(
        new Problem(Scope.of(subject), subject.definition().tolerance()),
        PieceLimit.required(1000),
        Budget.UNLIMITED);
  }
}
