package dev.cpwl.exchange.vnnlib;

import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.WeightedSum;
import dev.cpwl.model.Code;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the terms of SMT-LIB's linear real arithmetic, exactly. */
final class FormulaReader {
  /** SMT-LIB has no sign and no exponent in a number, but properties in use have both. */
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++)(?:[eE][+-]?[0-9]{1,9})?");

  /** The most digits that a number may have before its point, and also after it. */
  private static final int MAX_PLACES = 500;

  private final Map<String, Integer> variables;

  FormulaReader(Map<String, Integer> variables) {
    this.variables = variables;
  }

  Formula formula(SExpression term) {
    return switch (term.operator()) {
      case "and" -> Formula.allOf(term.operands(1).stream().map(this::formula));
      case "or" -> Formula.anyOf(term.operands(1).stream().map(this::formula).toList());
      case "<=", "<", ">=", ">", "=" -> comparison(term);
      default ->
          throw term.unsupported(
              "a condition is a comparison by <=, <, >=, > or =, or an 'and' or 'or' of conditions");
    };
  }

  /** A comparison, written to rise from left to right. */
  private Formula comparison(SExpression term) {
    List<WeightedSum> sides = new ArrayList<>(term.operands(2).stream().map(this::sum).toList());
    String operator = term.operator();
    if (operator.startsWith(">")) {
      Collections.reverse(sides);
    }
    String relation = operator.equals("=") ? "==" : operator.replace('>', '<');
    return new Formula.Chain(sides, Collections.nCopies(sides.size() - 1, relation));
  }

  private WeightedSum sum(SExpression term) {
    SortedMap<Integer, BigDecimal> weights = new TreeMap<>();
    BigDecimal constant = add(term, BigDecimal.ONE, weights);
    return new WeightedSum(weights, constant);
  }

  /** Adds a multiple of a term's variables to some weights, and gives that of its constant. */
  private BigDecimal add(SExpression term, BigDecimal factor, Map<Integer, BigDecimal> weights) {
    if (term.isWord()) {
      Integer variable = variables.get(term.operator());
      if (variable == null) {
        return limited(factor.multiply(number(term)), term);
      }
      weights.merge(variable, factor, BigDecimal::add);
      return BigDecimal.ZERO;
    }
    if (term.operator().equals("*")) {
      return addProduct(term, factor, weights);
    }
    boolean minus = term.operator().equals("-");
    if (!minus && !term.operator().equals("+")) {
      throw term.unsupported("a value is a number, a variable, or a +, - or * of values");
    }
    List<SExpression> operands = term.operands(1);
    BigDecimal constant = BigDecimal.ZERO;
    for (int i = 0; i < operands.size(); i++) {
      boolean negated = minus && (i > 0 || operands.size() == 1);
      constant = constant.add(add(operands.get(i), negated ? factor.negate() : factor, weights));
    }
    return constant;
  }

  private BigDecimal addProduct(
      SExpression term, BigDecimal factor, Map<Integer, BigDecimal> weights) {
    List<WeightedSum> varying = new ArrayList<>();
    BigDecimal scale = factor;
    for (SExpression operand : term.operands(2)) {
      WeightedSum value = sum(operand);
      if (value.weights().isEmpty()) {
        scale = limited(scale.multiply(value.constant()), term);
      } else {
        varying.add(value);
      }
    }
    if (varying.isEmpty()) {
      return scale;
    }
    if (varying.size() > 1) {
      throw term.unsupported("a product is linear only if all its factors but one are constant");
    }
    for (Map.Entry<Integer, BigDecimal> weight : varying.get(0).weights().entrySet()) {
      BigDecimal scaled = limited(scale.multiply(weight.getValue()), term);
      weights.merge(weight.getKey(), scaled, BigDecimal::add);
    }
    return limited(scale.multiply(varying.get(0).constant()), term);
  }

  private static BigDecimal number(SExpression word) {
    String text = word.operator();
    if (!NUMBER.matcher(text).matches()) {
      throw word.malformed(ModelFile.quote(text) + " is neither a number nor a declared variable");
    }
    if (text.length() > 2 * MAX_PLACES) {
      throw tooLong(word);
    }
    return new BigDecimal(text);
  }

  private static BigDecimal limited(BigDecimal number, SExpression place) {
    if (number.scale() > MAX_PLACES || number.precision() - number.scale() > MAX_PLACES) {
      throw tooLong(place);
    }
    return number;
  }

  private static RuntimeException tooLong(SExpression place) {
    return place.error(
        Code.NUMBER_RANGE,
        "a number has more than " + MAX_PLACES + " digits before or after its point");
  }
}
