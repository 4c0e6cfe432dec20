package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/** A polyline applied to one form. */
public record Curve(Affine argument, Polyline line) implements Gate {
  @Override
  public List<Affine> operands() {
    return List.of(argument);
  }

  @Override
  public Curve map(UnaryOperator<Affine> change) {
    return new Curve(change.apply(argument), line);
  }

  @Override
  public BigFraction evaluate(Function<Affine, BigFraction> values) {
    return line.evaluate(values.apply(argument));
  }

  @Override
  public <R> R accept(Gate.Visitor<R> visitor) {
    return visitor.curve(this);
  }
}
