package dev.cpwl.codegen;

import dev.cpwl.check.Proved;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.ProgramPart;
import java.util.EnumSet;
import java.util.Set;

/** Finds out which parts of a program the code needs under given options, and has them built. */
public final class Wants {
  private Wants() {}

  /**
   * Builds and proves the given parts of a program. Its trees are made for one precision, and for
   * speed or size.
   */
  public interface Source {
    Proved prove(Set<ProgramPart> parts, Precision precision, Optimize optimize);
  }

  /** The parts that have yet to be sought. What is wanted next may depend on how they turn out. */
  public static Set<ProgramPart> of(Proved proved, CodeOptions options) {
    Set<ProgramPart> wanted = Blueprint.wants(proved.program(), options);
    wanted.removeAll(proved.program().sought());
    return wanted;
  }

  /** Asks a source for more and more parts, until none is wanted. */
  public static Proved met(Source source, CodeOptions options) {
    Set<ProgramPart> parts = EnumSet.noneOf(ProgramPart.class);
    Proved proved = source.prove(parts, options.precision(), options.optimize());
    while (parts.addAll(of(proved, options))) {
      proved = source.prove(parts, options.precision(), options.optimize());
    }
    return proved;
  }
}
