package dev.cpwl.tests.outside;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * A fenced block of a Markdown page.
 *
 * @param marks the words after the opening fence, of which the first is the language
 */
record Block(int line, List<String> marks, String text) {
  static List<Block> allOf(Path page) throws IOException {
    List<Block> blocks = new ArrayList<>();
    Parser.builder()
        .includeSourceSpans(IncludeSourceSpans.BLOCKS)
        .build()
        .parse(Files.readString(page))
        .accept(
            new AbstractVisitor() {
              @Override
              public void visit(FencedCodeBlock block) {
                int line = block.getSourceSpans().get(0).getLineIndex() + 1;
                blocks.add(
                    new Block(line, List.of(block.getInfo().split(" +")), block.getLiteral()));
              }
            });
    return blocks;
  }

  String language() {
    return marks.get(0);
  }

  /** The word after a mark, as the code in {@code refused jump}. */
  Optional<String> after(String mark) {
    return marks.contains(mark)
        ? Optional.of(marks.get(marks.indexOf(mark) + 1))
        : Optional.empty();
  }

  Optional<String> fileName() {
    return marks.stream()
        .filter(mark -> mark.startsWith("file="))
        .map(mark -> mark.substring("file=".length()))
        .findFirst();
  }
}
