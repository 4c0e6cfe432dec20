package dev.cpwl.codegen.loop;

import java.util.List;

/** A function. A call refers to one that is finished already, so none can reach itself. */
public final class Routine {
  private final String name;
  private final String doc;
  private final List<Expr.Local> parameters;
  private final Type result;
  private final List<Stmt> body;
  private final int slots;

  Routine(
      String name,
      String doc,
      List<Expr.Local> parameters,
      Type result,
      List<Stmt> body,
      int slots) {
    this.name = name;
    this.doc = doc;
    this.parameters = List.copyOf(parameters);
    this.result = result;
    this.body = List.copyOf(body);
    this.slots = slots;
  }

  /** In camel case. Only routines that serve different {@link Unit#outputs} may share one. */
  public String name() {
    return name;
  }

  /** One plain sentence or two. */
  public String doc() {
    return doc;
  }

  public List<Expr.Local> parameters() {
    return parameters;
  }

  public Type result() {
    return result;
  }

  public List<Stmt> body() {
    return body;
  }

  /** The most parameters and variables that are in scope at once. */
  public int slots() {
    return slots;
  }

  public Expr.Call call(Expr... arguments) {
    return call(List.of(arguments));
  }

  public Expr.Call call(List<? extends Expr> arguments) {
    return new Expr.Call(this, List.copyOf(arguments));
  }

  @Override
  public String toString() {
    return name;
  }
}
