package dev.cpwl.codegen.c;

import dev.cpwl.codegen.Literals;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.model.ir.Precision;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables that code reads. An AVR would copy a plain constant into its little RAM, so each read
 * goes through a macro, which there fetches from program memory. Its pointers have 16 bits, and
 * only the linker knows where a table will lie, so a chip with more than 64 KB of flash reads every
 * table by its full address.
 */
final class FlashTables {
  private static final String MEMORY =
      """
      /* On an AVR, tables stay in program memory. */
      #ifdef __AVR__
      #include <avr/pgmspace.h>
      #define LAW_FLASH PROGMEM
      #if FLASHEND > 0xFFFF
      #define LAW_FETCH(kind, table, i) \\
        pgm_read_##kind##_far(__extension__ pgm_get_far_address(table) + sizeof *(table) * (size_t)(i))
      #else
      #define LAW_FETCH(kind, table, i) pgm_read_##kind(&(table)[i])
      #endif
      %s#else
      #define LAW_FLASH
      %s#endif

      """;

  /** How entries are stored. Ints take the first that holds them all. */
  private enum Element {
    INT8(1, "int_least8_t", "(law_int)(int8_t)", "byte"),
    UINT8(1, "uint_least8_t", "(law_int)", "byte"),
    INT16(2, "int_least16_t", "(law_int)(int16_t)", "word"),
    UINT16(2, "uint_least16_t", "(law_int)", "word"),
    INT32(4, "int_least32_t", "(law_int)", "dword"),
    FLOAT(4, "float", "", "float"),
    DOUBLE(8, "double", "", "double");

    private final int bytes;
    private final String type;
    private final String cast;
    private final String kind;

    Element(int bytes, String type, String cast, String kind) {
      this.bytes = bytes;
      this.type = type;
      this.cast = cast;
      this.kind = kind;
    }

    boolean holds(IntSummaryStatistics range) {
      long count = 1L << (Byte.SIZE * bytes);
      long least = type.startsWith("u") ? 0 : -count / 2;
      return least <= range.getMin() && range.getMax() < least + count;
    }

    String fromFlash() {
      return "(" + cast + "LAW_FETCH(" + kind + ", table, i))";
    }

    String fromMemory() {
      return this == FLOAT || this == DOUBLE ? "((table)[i])" : "((law_int)(table)[i])";
    }
  }

  private record Stored(Element element, List<String> entries) {}

  private final CNames names;
  private final Precision precision;
  private final Map<Table, Stored> tables = new LinkedHashMap<>();

  FlashTables(CNames names, Precision precision) {
    this.names = names;
    this.precision = precision;
  }

  /** The code that reads an entry. */
  String read(Table table, String index) {
    Element element = tables.computeIfAbsent(table, this::store).element;
    return "%s(%s, %s)".formatted(names.macro(element.name()), names.table(table), index);
  }

  private Stored store(Table table) {
    if (table instanceof Table.Ints ints) {
      IntSummaryStatistics range = Arrays.stream(ints.values()).summaryStatistics();
      return new Stored(
          Stream.of(Element.values()).filter(each -> each.holds(range)).findFirst().orElseThrow(),
          Arrays.stream(ints.values()).mapToObj(Integer::toString).toList());
    }
    return new Stored(
        precision == Precision.DOUBLE ? Element.DOUBLE : Element.FLOAT,
        Arrays.stream(((Table.Reals) table).values())
            .mapToObj(x -> Literals.of(x, precision))
            .toList());
  }

  long bytes() {
    return tables.values().stream()
        .mapToLong(each -> (long) each.element.bytes * each.entries.size())
        .sum();
  }

  /** Whether some entry is beyond a signed int of 16 bits. */
  boolean hasWideInts() {
    return elements().anyMatch(element -> element == Element.UINT16 || element == Element.INT32);
  }

  String text() {
    if (tables.isEmpty()) {
      return "";
    }
    StringBuilder text =
        new StringBuilder(
            names.fill(MEMORY.formatted(macros(Element::fromFlash), macros(Element::fromMemory))));
    tables.forEach(
        (table, stored) ->
            text.append(LineBreaks.comment(table.doc()))
                .append(
                    "static const %s %s[%s] %s = {\n"
                        .formatted(
                            stored.element.type,
                            names.table(table),
                            stored.entries.size(),
                            names.macro("FLASH")))
                .append(LineBreaks.wrap("  ", "  ", String.join(", ", stored.entries)))
                .append("};\n\n"));
    return text.toString();
  }

  private Stream<Element> elements() {
    return tables.values().stream().map(Stored::element).distinct().sorted();
  }

  private String macros(Function<Element, String> body) {
    return elements()
        .map(element -> "#define LAW_" + element + "(table, i) " + body.apply(element) + "\n")
        .collect(Collectors.joining());
  }
}
