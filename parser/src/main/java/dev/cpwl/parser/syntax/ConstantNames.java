package dev.cpwl.parser.syntax;

import dev.cpwl.model.ir.Source;
import java.util.Set;
import java.util.TreeSet;
import org.antlr.v4.runtime.Token;

/** Finds the constants that a file declares from its tokens alone, so the file may have errors. */
public final class ConstantNames {
  private ConstantNames() {}

  public static Set<String> in(Source source) {
    Tokens tokens = new Tokens(source);
    Set<String> names = new TreeSet<>();
    int before = Token.EOF;
    for (Token token = tokens.nextToken();
        token.getType() != Token.EOF;
        token = tokens.nextToken()) {
      if (before == Tokens.CONST && token.getType() == Tokens.NAME) {
        names.add(tokens.name(token).id());
      }
      before = token.getType();
    }
    return names;
  }
}
