package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Struct;

/** Explicit controllers in C and in .mat files. */
class ControllersTest {
  private static final Request FIRST_MATCH = new Request("f", List.of(), false, true);

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  private static void assertIsTheController(Imported imported) {
    String expected = Functions.read("law.json", bytes(ControllerFiles.JSON)).text();
    assertThat(withoutComments(imported.text())).isEqualTo(withoutComments(expected));
  }

  private static List<String> withoutComments(String text) {
    return text.lines().filter(line -> !line.strip().startsWith("/")).toList();
  }

  private static String refusal(String file, byte[] bytes) {
    return Functions.refusal(() -> Functions.read(file, bytes)).toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpt3.c", "board.h", "expcon.h"})
  void everyCLayoutGivesTheSameFunctionHoweverItIsSaved(String name) {
    String text = ControllerFiles.source(name);
    Stream.of(
            bytes(text),
            bytes("/* Universit\u00e9, \u00ff */\n" + text.replace("\n", "\r\n")),
            bytes(text.replace('\n', '\r')),
            ("\uFEFF" + text).getBytes(StandardCharsets.UTF_8),
            ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE))
        .forEach(saved -> assertIsTheController(Functions.read(name, saved)));
  }

  @Test
  void olderAndPrefixedNamesAreRead() {
    String text = ControllerFiles.source("mpt3.c");
    assertIsTheController(Functions.read("a.c", bytes(text.replace("MPT_", "PUMP_MPT_"))));
    assertIsTheController(
        Functions.read(
            "a.h",
            bytes(
                text.replace("MPT_A[", "MPT_H[")
                    .replace("MPT_B", "MPT_K")
                    .replace("DOMAIN", "NX"))));
  }

  @Test
  void onlyTheOutputsThatAreAskedForAreKept() {
    byte[] file = bytes(ControllerFiles.source("mpt3.c"));
    String text = Functions.read("a.c", file, new Request("f", List.of(1), false, false)).text();
    assertThat(Functions.evaluate(Functions.parse(text), 1, -1)).containsExactly(0);
    assertThat(Functions.evaluate(Functions.parse(text), 2, 1)).containsExactly(8);
    assertThat(
            Functions.refusal(
                    () -> Functions.read("a.c", file, new Request("f", List.of(2), false, false)))
                .message())
        .isEqualTo("there is no output 2: the model has 2 outputs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          board.h  | {1, 5, 6, -1, 8}       | {1, 5, 6, -1}               | MPT_B has 4 numbers, but needs the 5
          board.h  | 6, -1, 8}              | 6, Inf, 8}                  | 'Inf' is not a finite number
          board.h  | 6, -1, 8}              | 6 -1, 8}                    | a comma is missing
          board.h  | MPT_RANGE 2            | MPT_RANGE 1                 | do not fit MPT_RANGE
          board.h  | {3u, 2u}               | {3.5, 1.5}                  | must hold counts
          board.h  | #include               | int MPT_G[] = {1}; //       | MPT_G is defined twice
          board.h  | #include               | float MPT_H[] = {1}; //     | piecewise quadratic
          board.h  | #include               | float MPT_ST[] = {1}; //    | a search tree
          board.h  | MPT_                   | LAW_                        | holds no controller
          expcon.h | EXPCON_CONSTRAINED     | EXPCON_HYB2NORM             | the lowest cost wins
          """)
  void aFaultInCIsNamed(String name, String old, String faulty, String cause) {
    assertThat(refusal(name, bytes(ControllerFiles.source(name).replace(old, faulty))))
        .contains(cause);
  }

  @Test
  void aMapWhereTheLowestCostWinsNeedsTheUsersWord() {
    byte[] c =
        bytes(
            ControllerFiles.source("board.h")
                + "float MPT_FTB[] = {0, 0, 1, 1}; float MPT_GTB[] = {0, 0};");
    byte[] mat =
        ControllerFiles.saved(
            Map.of("ctrl", ControllerFiles.mpt2().set("overlaps", Mat5.newScalar(1))), true);
    Map.of("a.c", c, "a.mat", mat)
        .forEach(
            (name, file) -> {
              assertThat(refusal(name, file))
                  .contains("the lowest cost wins", "--first-match", "remove the overlaps");
              assertIsTheController(Functions.read(name, file, FIRST_MATCH));
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpt3.c", "board.h", "expcon.h"})
  void aCutBeforeTheLastArrayEndsIsNoticed(String name) {
    String text = ControllerFiles.source(name);
    int end =
        text.indexOf(';', Math.max(text.lastIndexOf("MPT_G["), text.lastIndexOf("EXPCON_len[")));
    for (int length = text.indexOf('[', text.lastIndexOf("#define")); length < end; length++) {
      assertThat(refusal(name, bytes(text.substring(0, length))))
          .as("%d bytes", length)
          .contains("copy the whole file");
    }
  }

  static Stream<Array> layouts() {
    return Stream.of(
        ControllerFiles.cells(),
        ControllerFiles.structs("H", "K", "F", "G"),
        ControllerFiles.structs("A", "b", "F", "g"),
        ControllerFiles.mpt2(),
        ControllerFiles.stacked(),
        Mat5.newStruct().set("results", Mat5.newStruct().set("ctrl", ControllerFiles.mpt2())));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void everyMatLayoutGivesTheSameFunction(Array law) {
    for (boolean compressed : List.of(false, true)) {
      Map<String, Array> workspace =
          Map.of("Ts", Mat5.newScalar(0.1), "law", law, "note", Mat5.newString("tank"));
      assertIsTheController(
          Functions.read("law.mat", ControllerFiles.saved(workspace, compressed)));
    }
  }

  /**
   * With sparse, single and whole-number matrices, an infinite bound, MPT2's objects, and text that
   * is not ASCII.
   */
  @ParameterizedTest
  @ValueSource(strings = {"cells.mat", "mpt2.mat", "texts.mat"})
  void whatSciPyWritesIsRead(String name) throws IOException {
    try (InputStream file = getClass().getResourceAsStream("/fuzz/MatFuzzer/" + name)) {
      assertIsTheController(Functions.read(name, file.readAllBytes()));
    }
  }

  @Test
  void aControllersFieldsMayBeTheVariables() {
    Struct law = ControllerFiles.mpt2();
    Map<String, Array> fields =
        Map.of("Pn", law.get("Pn"), "Fi", law.get("Fi"), "Gi", law.get("Gi"));
    assertIsTheController(Functions.read("law.mat", ControllerFiles.saved(fields, true)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyCutOfAMatFileIsNoticed(boolean compressed) {
    byte[] whole = ControllerFiles.saved(Map.of("law", ControllerFiles.cells()), compressed);
    for (int length = 1; length < whole.length; length++) {
      assertThat(refusal("law.mat", Arrays.copyOf(whole, length)))
          .as("%d bytes", length)
          .contains("cut short");
    }
  }

  @Test
  void aFaultInAMatFileIsNamedAsMatlabWouldNameIt() {
    Cell cells = ControllerFiles.cells();
    cells.set(1, 2, ControllerFiles.matrix(new double[][] {{0, Double.NaN}, {1, 1}}));
    assertThat(refusal("a.mat", ControllerFiles.saved(Map.of("law", cells), true)))
        .contains("'law{2,3}' holds NaN");
    cells.set(1, 2, ControllerFiles.matrix(new double[][] {{0}, {1}}));
    assertThat(refusal("a.mat", ControllerFiles.saved(Map.of("law", cells), true)))
        .contains("'law{2,3}' is 2 by 1, but must be 2 by 2");
    assertThat(
            refusal(
                "a.mat",
                ControllerFiles.saved(
                    Map.of("a", ControllerFiles.mpt2(), "b", ControllerFiles.cells()), true)))
        .contains("several controllers: 'a', 'b'");
    assertThat(refusal("a.mat", ControllerFiles.saved(Map.of("Ts", Mat5.newScalar(1)), true)))
        .contains("no controller, only 'Ts'");
    assertThat(refusal("a.mat", bytes("MATLAB 7.3 MAT-file"))).contains("HDF5", "'-v7'");
  }

  @ParameterizedTest
  @CsvSource({"1, 4, no controller", "1, 5, no controller", "2, 5, no controller", "2, 4, ''"})
  void aCellArrayOfNumbersIsNoRivalToAController(int rows, int columns, String alone) {
    Cell numbers = Mat5.newCell(rows, columns);
    for (int i = 0; i < rows * columns; i++) {
      numbers.set(i, Mat5.newScalar(5 * i + 5));
    }
    assertIsTheController(
        Functions.read(
            "a.mat",
            ControllerFiles.saved(
                Map.of("horizons", numbers, "law", ControllerFiles.cells()), true)));
    byte[] file = ControllerFiles.saved(Map.of("horizons", numbers), true);
    if (alone.isEmpty()) {
      assertThat(Functions.read("a.mat", file).summary()).contains("2 regions with 1 input");
    } else {
      assertThat(refusal("a.mat", file)).contains(alone);
    }
  }

  @Test
  void aStructWithOtherFieldsHasThemListed() {
    Struct law = ControllerFiles.structs("Hx", "Kx", "gain", "offset");
    assertThat(refusal("a.mat", ControllerFiles.saved(Map.of("law", law), true)))
        .contains("'law' (with the fields 'Hx', 'Kx', 'gain', 'offset')", "H, K, F and G");
  }

  @Test
  void anOpaqueObjectGetsTheWayRound() {
    assertThat(refusal("a.mat", ControllerFiles.opaque()))
        .contains("'ctrl' is an opaque object", "toC(");
  }

  @Test
  void anUnknownEndingGetsTheListOfFormats() {
    assertThat(refusal("law.st", bytes("x")))
        .contains(".onnx", ".json", ".c or .h", ".mat")
        .doesNotContain("ONNX first", "torch");
  }
}
