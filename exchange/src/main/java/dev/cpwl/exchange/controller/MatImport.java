package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.RegionWriter;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.exchange.script.WeightedSum;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Struct;

/** Reads the one explicit controller among the variables of a .mat file. */
public final class MatImport {
  /** How far down in structs a controller is looked for. */
  private static final int MAX_DEPTH = 3;

  /** A list in a message ends once it has this many characters. */
  private static final int MAX_LIST_LENGTH = 200;

  private final List<MatLayout.Found> controllers = new ArrayList<>();
  private final List<MatValue> objects = new ArrayList<>();

  private MatImport() {}

  public static Imported read(ModelFile file, byte[] bytes, Request request) {
    MatVariables content = MatVariables.read(file, bytes);
    List<MatValue> variables = content.list();
    MatImport search = new MatImport();
    variables.forEach(variable -> search.visit(variable, 0));
    if (search.controllers.isEmpty()) {
      search.visitAsFields(file, variables);
    }
    if (search.controllers.isEmpty() && !content.whole()) {
      throw MatVariables.damaged(file, false);
    }
    MatLayout.Found controller = search.only(file, variables);
    if (controller.lowestCost().isPresent() && !request.firstMatch()) {
      throw LowestCost.refusal(file, controller.lowestCost().get());
    }
    if (controller.regions() == 0) {
      throw controller.value().malformed("has no regions");
    }
    MatValue gain = controller.region().apply(0).maps().matrix();
    if (gain.columns() < 1) {
      throw gain.malformed("has no columns, but a function needs an input");
    }
    RegionWriter writer =
        new RegionWriter(file, request, gain.columns(), controller.tracking(gain.columns()));
    for (int region = 0; region < controller.regions(); region++) {
      MatLayout.Entry entry = controller.region().apply(region);
      writer.add(
          "region " + (region + 1),
          sums(entry.halfSpaces(), gain.columns(), true, writer),
          sums(entry.maps(), gain.columns(), false, writer));
    }
    return writer.finish();
  }

  static CpwlException opaque(MatValue object) {
    return new CpwlException(
        object
            .file()
            .error(
                Code.MODEL_FILE,
                ModelFile.quote(object.place())
                    + " is an opaque object, such as an MPT3 controller, which only MATLAB can open")
            .withRemedy(
                "in MATLAB, run ctrl.optimizer.toC('primal', 'law'), and import the law.c that it"
                    + " writes"));
  }

  private void visit(MatValue value, int depth) {
    Optional<MatLayout.Found> found = MatLayout.of(value);
    found.ifPresent(controllers::add);
    if (value.isOpaque()) {
      objects.add(value);
    }
    if (found.isEmpty() && depth < MAX_DEPTH && value.size() >= 1) {
      if (value.isCell() && (value.size() == 1 || value.cell(0).isOpaque())) {
        visit(value.cell(0), depth + 1);
      } else if (value.size() == 1) {
        value.fields().forEach(name -> visit(value.field(name), depth + 1));
      }
    }
  }

  /** {@code save -struct}, or saving Pn, Fi and Gi, makes a controller's fields the variables. */
  private void visitAsFields(ModelFile file, List<MatValue> variables) {
    Struct all = Mat5.newStruct();
    variables.forEach(variable -> all.set(variable.place(), variable.array()));
    MatValue whole = new MatValue(file, "", all);
    if (whole.has("Pn") || whole.has("i1")) {
      MatLayout.of(whole).ifPresent(controllers::add);
    }
  }

  private MatLayout.Found only(ModelFile file, List<MatValue> variables) {
    if (!controllers.stream().map(MatLayout.Found::value).allMatch(MatLayout::isTableOfNumbers)) {
      controllers.removeIf(found -> MatLayout.isTableOfNumbers(found.value()));
    }
    if (controllers.size() > 1) {
      throw file.malformed(
          "the file holds several controllers: "
              + some(controllers.stream().map(found -> ModelFile.quote(found.value().place()))),
          "save one alone: law = NAME; save('law.mat', 'law', '-v7')");
    }
    if (controllers.isEmpty() && !objects.isEmpty()) {
      throw opaque(objects.get(0));
    }
    if (controllers.isEmpty()) {
      throw file.malformed(
          variables.isEmpty()
              ? "the file has no variables: it may have been cut short"
              : "the file holds no controller, only "
                  + some(variables.stream().map(MatImport::described)),
          "save a cell array with a row {A, b, F, g} for each region, a struct array with the"
              + " fields H, K, F and G, or an MPT2 controller");
    }
    return controllers.get(0);
  }

  /** A variable's name, with the fields of a struct or of the first struct in a cell array. */
  private static String described(MatValue variable) {
    MatValue struct = variable.isCell() && variable.size() > 0 ? variable.cell(0) : variable;
    return ModelFile.quote(variable.place())
        + (struct.fields().isEmpty()
            ? ""
            : " (with the fields " + some(struct.fields().stream().map(ModelFile::quote)) + ")");
  }

  /** The first few of some texts, as a list. */
  private static String some(Stream<String> texts) {
    List<String> all = texts.toList();
    int shown = 0;
    for (int length = 0; shown < all.size() && length < MAX_LIST_LENGTH; shown++) {
      length += all.get(shown).length() + 2;
    }
    return String.join(", ", all.subList(0, shown)) + (shown < all.size() ? " and more" : "");
  }

  /** An inequality whose bound is Inf shuts nothing out, and is left out. */
  private static List<WeightedSum> sums(
      MatLayout.Rows rows, int inputs, boolean halfSpaces, RegionWriter writer) {
    MatValue matrix = rows.matrix();
    MatValue vector = rows.vector();
    if (rows.from() < 0 || rows.to() > vector.size()) {
      throw vector.malformed("has no rows " + (rows.from() + 1) + " to " + rows.to());
    }
    if (matrix.size() + vector.size() > 0
        && (matrix.rows() != vector.size() || matrix.columns() != inputs)) {
      throw matrix.malformed(
          "is %d by %d, but must be %d by %d: a row for each number in %s, and a column for each input"
              .formatted(
                  matrix.rows(),
                  matrix.columns(),
                  vector.size(),
                  inputs,
                  ModelFile.quote(vector.place())));
    }
    writer.expect((long) (rows.to() - rows.from()) * inputs);
    return IntStream.range(rows.from(), rows.to())
        .filter(row -> !halfSpaces || vector.number(row) != Double.POSITIVE_INFINITY)
        .mapToObj(
            row ->
                WeightedSum.of(
                    IntStream.range(0, inputs)
                        .mapToObj(i -> matrix.finite(matrix.number(row, i)))
                        .toList(),
                    vector.finite(vector.number(row))))
        .toList();
  }
}
