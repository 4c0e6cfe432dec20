package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The macros and the arrays of numbers in a C file. Toolboxes write them in one plain way, so this
 * scans for them and parses nothing else. It notices a file that stops in mid-air.
 */
final class CFile {
  private static final Pattern MACRO =
      Pattern.compile("#[ \\t]*+define[ \\t]++(\\w++)[ \\t(]*+([^\\s()]*+)");

  /** A name, its sizes, any words such as PROGMEM, and the brace that opens its value. */
  private static final Pattern ARRAY =
      Pattern.compile("\\b(\\w++)\\s*+\\[[^=;{}]{0,200}+=\\s*+\\{");

  /** A comma, a brace, a cast such as {@code (c_float)}, or a value. */
  private static final Pattern ENTRY =
      Pattern.compile("[,{}]|(\\(\\s*+[A-Za-z_][\\w ]{0,100}+\\))|[^\\s,{}]++");

  private static final Pattern NUMBER =
      Pattern.compile(
          "([-+]?+(?:\\d{1,400}+\\.?+\\d{0,400}+|\\.\\d{1,400}+)(?:[eE][-+]?+\\d{1,3}+)?+)[fFlLuU]{0,3}+");

  private static final String CUT = "export the controller again, or copy the whole file";

  private final ModelFile file;
  private final Source source;

  /** The text with spaces in place of comments and strings, so that offsets stay the same. */
  private final String code;

  private final Map<String, List<Span>> macros = new LinkedHashMap<>();

  /** The name of each array, with the offset of its opening brace as the span's end. */
  private final Map<String, List<Span>> arrays = new LinkedHashMap<>();

  CFile(ModelFile file, byte[] bytes) {
    this.file = file;
    // Only comments hold other characters than ASCII, and they are in any encoding.
    boolean wide = bytes.length > 1 && bytes[0] + bytes[1] == (byte) 0xff + (byte) 0xfe;
    String text = new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.ISO_8859_1);
    this.source = new Source(file.path().toString(), text);
    this.code = withoutComments(text);
    for (Matcher macro = MACRO.matcher(code); macro.find(); ) {
      add(macros, macro.group(1), new Span(source, macro.start(2), macro.end(2)));
    }
    for (Matcher array = ARRAY.matcher(code); array.find(); ) {
      add(arrays, array.group(1), new Span(source, array.start(), array.end() - 1));
    }
  }

  ModelFile file() {
    return file;
  }

  Set<String> arrayNames() {
    return arrays.keySet();
  }

  /** Whether the code has some text outside its comments. */
  boolean mentions(String text) {
    return code.contains(text);
  }

  boolean hasMacro(String name) {
    return macros.containsKey(name);
  }

  /** The whole number that a macro gives, or 0 if the file does not have it. */
  int size(String name) {
    return only(macros, name).map(this::number).map(BigDecimal::intValue).orElse(0);
  }

  /** Checks that a macro, if the file has it, gives the size that the arrays have. */
  void requireMacro(String name, int size) {
    Optional<Span> value = only(macros, name);
    if (value.isPresent() && number(value.get()).compareTo(BigDecimal.valueOf(size)) != 0) {
      throw error(value.get(), "the arrays do not fit " + name + ", which by them is " + size, CUT);
    }
  }

  /** An array's numbers in the order in which they are written, exactly. */
  List<BigDecimal> array(String name) {
    Span head =
        only(arrays, name)
            .orElseThrow(() -> file.malformed("the array " + name + " is missing", CUT));
    List<BigDecimal> numbers = new ArrayList<>();
    Matcher entry = ENTRY.matcher(code).region(head.end(), code.length());
    int depth = 0;
    boolean parted = true;
    do {
      if (!entry.find()) {
        throw error(head, "the array " + name + " has no end: the file was cut short", CUT);
      }
      if (entry.group(1) != null) {
        continue;
      }
      char first = code.charAt(entry.start());
      depth += first == '{' ? 1 : first == '}' ? -1 : 0;
      if (",{}".indexOf(first) < 0) {
        Span span = new Span(source, entry.start(), entry.end());
        if (!parted) {
          throw error(span, "a comma is missing in the array " + name, CUT);
        }
        numbers.add(number(span));
        Budget.UNLIMITED.check();
      }
      parted = ",{}".indexOf(first) >= 0;
    } while (depth > 0);
    return numbers;
  }

  /** An array of counts, such as each region's number of inequalities. */
  int[] counts(String name) {
    List<BigDecimal> numbers = array(name);
    if (numbers.stream()
        .anyMatch(n -> n.signum() < 0 || n.compareTo(BigDecimal.valueOf(n.intValue())) != 0)) {
      throw file.malformed("the array " + name + " must hold counts");
    }
    return numbers.stream().mapToInt(BigDecimal::intValue).toArray();
  }

  /** Checks that there is at most one of the arrays of which each controller has one. */
  void requireOneController(List<String> arrays) {
    if (arrays.size() > 1) {
      throw file.malformed(
          "the file holds several controllers, with %s and %s"
              .formatted(ModelFile.quote(arrays.get(0)), ModelFile.quote(arrays.get(1))),
          "put each in a file of its own");
    }
  }

  /** Checks that every brace is closed, and that the last declaration has its end. */
  void requireWhole() {
    long open = code.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).asLongStream().sum();
    int end = code.stripTrailing().length();
    String lastLine = code.substring(code.lastIndexOf('\n', end - 1) + 1, end).strip();
    if (open > 0
        || !(lastLine.startsWith("#") || lastLine.endsWith(";") || lastLine.endsWith("}"))) {
      throw error(
          new Span(source, end, end), "the code ends too early: the file was cut short", CUT);
    }
  }

  private BigDecimal number(Span span) {
    Matcher number = NUMBER.matcher(span.text());
    BigDecimal value = number.matches() ? new BigDecimal(number.group(1)) : null;
    if (value == null || !Double.isFinite(value.doubleValue())) {
      throw error(
          span,
          ModelFile.quote(span.text()) + " is not a finite number",
          "the arrays must hold plain numbers, as the toolbox wrote them");
    }
    return value.doubleValue() == 0 ? BigDecimal.ZERO : value;
  }

  private Optional<Span> only(Map<String, List<Span>> definitions, String name) {
    List<Span> all = definitions.getOrDefault(name, List.of());
    if (all.size() > 1) {
      throw error(
          all.get(1),
          name + " is defined twice",
          "keep one controller in the file; #if is not followed");
    }
    return all.stream().findFirst();
  }

  private String withoutComments(String text) {
    char[] blanked = text.toCharArray();
    for (int at = 0; at < text.length(); ) {
      int end = endOfSkipped(text, at);
      for (int i = at; i < end; i++) {
        blanked[i] = blanked[i] == '\n' ? '\n' : ' ';
      }
      at = Math.max(end, at + 1);
    }
    return new String(blanked).replace('\r', '\n').replace('\32', ' ');
  }

  /** The end of the comment or string that starts at an offset, or that offset if none does. */
  private int endOfSkipped(String text, int at) {
    if (text.startsWith("/*", at)) {
      int end = text.indexOf("*/", at + 2);
      if (end < 0) {
        throw error(
            new Span(source, at, at + 2), "this comment has no end: the file was cut short", CUT);
      }
      return end + 2;
    }
    char quote = text.charAt(at);
    boolean comment = text.startsWith("//", at);
    if (!comment && quote != '"' && quote != '\'') {
      return at;
    }
    for (int end = at + 1; end < text.length(); end++) {
      char c = text.charAt(end);
      if (c == '\n' || c == '\r' || (!comment && c == quote)) {
        return end + 1;
      }
      end += !comment && c == '\\' ? 1 : 0;
    }
    return text.length();
  }

  private static void add(Map<String, List<Span>> definitions, String name, Span span) {
    definitions.computeIfAbsent(name, key -> new ArrayList<>()).add(span);
  }

  private static CpwlException error(Span span, String message, String remedy) {
    return new CpwlException(Diagnostic.error(Code.MODEL_FILE, span, message).withRemedy(remedy));
  }
}
