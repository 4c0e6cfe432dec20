package dev.cpwl.codegen.c;

import dev.cpwl.codegen.Description;
import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The header: what the code is, what it needs, and how to call it. */
record HeaderFile(CNames names, SourceFile source, Signature signature) {
  private static final String PROMISE =
      "All functions are reentrant. A NaN input that an output depends on gives NaN. Under the"
          + " default flags of GCC and Clang, results have the same bits as the Java class's.";

  private static final String TEMPLATE =
      """
      #ifndef %1$s
      #define %1$s

      #define %2$s %3$s
      #define %4$s %5$s
      %7$s
      #ifdef __cplusplus
      extern "C" {
      #endif

      %6$s
      #ifdef __cplusplus
      }
      #endif

      #endif
      """;

  String text(Description description) {
    String prototypes =
        source.entries().entrySet().stream()
            .map(
                entry ->
                    LineBreaks.comment(doc(entry.getKey()))
                        + LineBreaks.line(0, entry.getValue().prototype() + ";"))
            .collect(Collectors.joining("\n"));
    return comment(description)
        + TEMPLATE.formatted(
            "CPWL_" + names.stem().toUpperCase(Locale.ROOT) + "_H",
            names.macro("INPUTS"),
            signature.inputs(),
            names.macro("OUTPUTS"),
            signature.outputs(),
            prototypes,
            indices());
  }

  private String indices() {
    List<String> macros = List.copyOf(names.outputs());
    String lines =
        IntStream.range(0, macros.size())
            .mapToObj(k -> "#define " + macros.get(k) + " " + k + "\n")
            .collect(Collectors.joining());
    return lines.isEmpty() ? "" : "\n" + LineBreaks.comment("The index of each output.") + lines;
  }

  private String doc(Unit.Role role) {
    return names.fill(
        switch (role) {
          case EVALUATE ->
              "Reads LAW_INPUTS numbers and writes LAW_OUTPUTS. The two arrays may be the same.";
          case SLOPES ->
              "Writes the slope of output k along input i, on a piece that touches the point, at"
                  + " slopes[k * LAW_INPUTS + i].";
          case IN_DOMAIN ->
              "1 if a point is in the domain, allowing for rounding, and otherwise 0.";
          case VALUE, BATCH -> throw new IllegalArgumentException(role + " is for the JVM");
        });
  }

  private String comment(Description description) {
    return Stream.of(
            description.text().lines().map(line -> paragraph(line.strip(), "")),
            Stream.concat(description.facts().stream(), needs()).map(fact -> paragraph(fact, "  ")),
            Stream.of(paragraph(PROMISE, "")))
        .map(lines -> lines.collect(Collectors.joining()))
        .collect(Collectors.joining(" *\n", "/*\n", " */\n"));
  }

  private Stream<String> needs() {
    return Stream.of(
        "Flash: %s bytes of tables, and about %s of code on a Cortex-M4"
            .formatted(
                Numbers.formatCount(source.tables().bytes()),
                Numbers.formatCount(source.codeBytes())),
        source.entries().values().stream()
            .map(entry -> Numbers.formatCount(entry.stackBytes()) + " bytes for " + entry.name())
            .collect(Collectors.joining(", ", "Stack there: up to about ", "")));
  }

  private static String paragraph(String text, String hanging) {
    return LineBreaks.wrap(" * ", " * " + hanging, LineBreaks.escape(text));
  }
}
