package dev.cpwl.exchange.vnnlib;

import dev.cpwl.exchange.script.ModelFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Numbers a property's variables: the inputs {@code X_i} from 0, and the outputs {@code Y_j} after
 * them. Several indices, as in {@code X_0_2}, are taken in row-major order, as a model's are.
 */
final class Variables {
  private static final Pattern NAME = Pattern.compile("[XYxy](?:_[0-9]{1,9}){1,8}");

  private Variables() {}

  /** The number of each name that some {@code declare-const} commands declare. */
  static Map<String, Integer> of(
      List<SExpression> declarations, int inputs, int outputs, ModelFile file) {
    NavigableMap<int[], SExpression> xs = new TreeMap<>(Arrays::compare);
    NavigableMap<int[], SExpression> ys = new TreeMap<>(Arrays::compare);
    for (SExpression declaration : declarations) {
      SExpression word = declared(declaration);
      String name = word.operator();
      int[] indices = Arrays.stream(name.split("_")).skip(1).mapToInt(Integer::parseInt).toArray();
      if ((Character.toUpperCase(name.charAt(0)) == 'X' ? xs : ys).put(indices, word) != null) {
        throw word.malformed(ModelFile.quote(name) + " is declared twice");
      }
    }
    List<SExpression> words = new ArrayList<>(inOrder(xs, inputs, "inputs", file));
    words.addAll(inOrder(ys, outputs, "outputs", file));
    Map<String, Integer> numbers = new HashMap<>();
    words.forEach(word -> numbers.put(word.operator(), numbers.size()));
    return numbers;
  }

  private static SExpression declared(SExpression declaration) {
    List<SExpression> operands = declaration.operands(2);
    SExpression name = operands.get(0);
    if (!NAME.matcher(name.span().text()).matches()) {
      throw name.unsupported("the inputs are X_0, X_1, ... and the outputs are Y_0, Y_1, ...");
    }
    if (!operands.get(1).span().text().equals("Real")) {
      throw operands.get(1).unsupported("every variable is Real");
    }
    if (operands.size() > 2) {
      throw operands.get(2).malformed("a declaration has only a name and a sort");
    }
    return name;
  }

  /** The variables of one tensor, which must be all of its elements. */
  private static List<SExpression> inOrder(
      NavigableMap<int[], SExpression> tensor, int size, String kind, ModelFile file) {
    if (tensor.size() != size) {
      throw file.malformed(
          "the number of %s is %s in the property, but %s in the model"
              .formatted(kind, tensor.size(), size),
          "give a property that was written for this model");
    }
    int[] last = tensor.lastKey();
    int[] expected = new int[last.length];
    for (Map.Entry<int[], SExpression> element : tensor.entrySet()) {
      if (!Arrays.equals(element.getKey(), expected)) {
        throw element
            .getValue()
            .malformed("the " + kind + " are not numbered from 0 without a gap");
      }
      for (int axis = last.length - 1; axis >= 0 && ++expected[axis] > last[axis]; axis--) {
        expected[axis] = 0;
      }
    }
    return List.copyOf(tensor.values());
  }
}
