package dev.cpwl.parser.syntax;

import dev.cpwl.model.ir.Span;
import java.util.List;
import java.util.Optional;

/**
 * {@code assert forall (variables) premise -> condition}. Without {@code forall} there are none.
 */
public record Assert(
    Span span, List<Declaration.Parameter> variables, Optional<Expr> premise, Expr condition) {}
