package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.model.Optimize;
import java.util.Locale;

/** The kernels for a plan's tables and grids. */
public record Searches(CurveKernel curves, GridKernel grids) {
  /** The names of the routines and tables start with a prefix, which may be empty. */
  public static Searches of(Plan plan, Optimize optimize, String prefix) {
    return new Searches(
        new CurveKernel(plan, optimize, prefix), new GridKernel(plan, optimize, prefix));
  }

  static String tableName(String prefix, String name) {
    return prefix.isEmpty() ? name : prefix.toUpperCase(Locale.ROOT) + "_" + name;
  }
}
