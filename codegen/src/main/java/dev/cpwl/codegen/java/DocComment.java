package dev.cpwl.codegen.java;

import dev.cpwl.model.ir.Signature;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's doc comment, with the tags that belong on a method taken out. As in Javadoc, a tag
 * starts a line and runs up to the next tag. One that Javadoc would refuse, such as a
 * {@code @param} that names no parameter, stays in the text.
 *
 * @param parameters the text of each {@code @param}, by the parameter's name
 * @param result the text of {@code @return}
 */
record DocComment(String text, Map<String, String> parameters, Optional<String> result) {
  private static final Pattern TAG_START = Pattern.compile("(?m)^(?=\\h*@)");
  private static final Pattern PARAM = Pattern.compile("(?s)@param\\s+(\\S+)\\s+(.+)");
  private static final Pattern RETURN = Pattern.compile("(?s)@return\\s+(.+)");

  DocComment {
    parameters = Map.copyOf(parameters);
  }

  static DocComment of(Signature signature) {
    Set<String> undescribed = new HashSet<>();
    signature.parameters().forEach(parameter -> undescribed.add(parameter.name()));
    StringBuilder text = new StringBuilder();
    Map<String, String> parameters = new HashMap<>();
    Optional<String> result = Optional.empty();
    for (String block : TAG_START.split(signature.doc(), -1)) {
      Matcher param = PARAM.matcher(block.strip());
      Matcher returned = RETURN.matcher(block.strip());
      if (param.matches() && undescribed.remove(param.group(1))) {
        parameters.put(param.group(1), param.group(2));
      } else if (returned.matches() && result.isEmpty()) {
        result = Optional.of(returned.group(1));
      } else {
        text.append(block);
      }
    }
    return new DocComment(text.toString(), parameters, result);
  }
}
