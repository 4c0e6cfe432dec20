package dev.cpwl.codegen.c;

import dev.cpwl.codegen.Literals;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.model.ir.Signature;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The names in one function's files. The stem comes from the user, and never stands alone, so it
 * cannot be a keyword. It starts every name at file scope, so that the files of several functions
 * can be compiled as one.
 *
 * @param outputs the macro for each named output's index, in order
 */
record CNames(String stem, Set<String> outputs) {
  /** Headers that ours would hide from any program that has its folder on the include path. */
  private static final Set<String> HEADERS =
      Set.of(
          ("alloca assert complex ctype endian errno features fenv float inttypes iso646 limits"
                  + " locale math setjmp signal stdalign stdarg stdatomic stdbit stdbool stdckdint"
                  + " stddef stdint stdio stdlib stdnoreturn string strings tgmath threads time"
                  + " uchar unistd wchar wctype")
              .split(" "));

  /** Macros of the standard library that a function's name and an output's could spell. */
  private static final Pattern STANDARD =
      Pattern.compile(
          "(U?INT(\\d+|PTR|MAX|_(LEAST|FAST)\\d+)?|[SUW]?CHAR|U?SHRT|U?L?LONG|S?SIZE|PTRDIFF|WINT|RAND"
              + "|PATH|NAME|LINE|TMP)_(MIN|MAX|WIDTH)|(FLT|L?DBL|FP)_\\w*[A-Z\\d]|M_(E|PI)|HUGE_VAL"
              + "|EXIT_(SUCCESS|FAILURE)|SEEK_(SET|CUR|END)");

  private static final Pattern TEMPLATE_NAME = Pattern.compile("\\b(?:law_|LAW_(\\w*))");

  /** An output's macro gets an underscore if C or the header has a claim on its name. */
  static CNames of(Signature signature) {
    CNames bare = new CNames(stem(signature), Set.of());
    Set<String> fixed = Set.of(bare.macro("INPUTS"), bare.macro("OUTPUTS"));
    Set<String> outputs = new LinkedHashSet<>();
    for (String name : signature.resultNames()) {
      String macro = bare.macro(Literals.capitals(name));
      while (fixed.contains(macro) || STANDARD.matcher(macro).matches() || !outputs.add(macro)) {
        macro += "_";
      }
    }
    return new CNames(bare.stem, Collections.unmodifiableSet(outputs));
  }

  /** The function's name, after {@code cpwl_} if C has a claim on it. */
  private static String stem(Signature signature) {
    String name = Literals.ascii(signature.name());
    if (name.isEmpty() || !Character.isLetter(name.charAt(0))) {
      return "cpwl" + name;
    }
    return HEADERS.contains(name.toLowerCase(Locale.ROOT)) ? "cpwl_" + name : name;
  }

  String header() {
    return stem + ".h";
  }

  String source() {
    return stem + ".c";
  }

  /** A function or a type: {@code inDomain} gives {@code law_in_domain}. */
  String global(String camelCase) {
    return stem + "_" + camelCase.replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }

  /** Any other name in capitals. It gives way to an output's, which callers rely on. */
  String macro(String capitals) {
    String macro = stem.toUpperCase(Locale.ROOT) + "_" + capitals;
    return outputs.contains(macro) ? macro(capitals + "_") : macro;
  }

  String table(Table table) {
    return macro(table.name());
  }

  /** A piece of C in which {@code law_} and {@code LAW_} stand for the stem. */
  String fill(String template) {
    return TEMPLATE_NAME
        .matcher(template)
        .replaceAll(found -> found.group(1) == null ? global("") : macro(found.group(1)));
  }
}
