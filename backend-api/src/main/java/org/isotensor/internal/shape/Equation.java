package org.isotensor.internal.shape;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of an einsum, cut into terms. A term is its letters, and a dot where it has an ellipsis.
 *
 * @param output null without an arrow
 */
record Equation(String text, List<String> inputs, @Nullable String output) {
  static final String DOT = ".";

  private static final String ELLIPSIS = "...";
  private static final String ARROW = "->";

  static Equation parse(String text) {
    List<String> terms = new ArrayList<>();
    StringBuilder term = new StringBuilder();
    boolean isInOutput = false;
    int at = 0;
    while (at < text.length()) {
      char next = text.charAt(at);
      int length = 1;
      if (Labels.has(Labels.LETTERS, next)) {
        term.append(next);
      } else if (text.startsWith(ELLIPSIS, at)) {
        if (term.indexOf(DOT) >= 0) {
          throw invalid(text, "a second ellipsis starts at index " + at, "at most one in a term");
        }
        term.append(DOT);
        length = ELLIPSIS.length();
      } else if (!isInOutput && (next == ',' || text.startsWith(ARROW, at))) {
        terms.add(term.toString());
        term.setLength(0);
        isInOutput = next != ',';
        length = isInOutput ? ARROW.length() : 1;
      } else if (!Character.isWhitespace(next)) {
        throw invalid(
            text,
            "index " + at + " has " + show(text.codePointAt(at)),
            isInOutput
                ? "a letter from A to Z or a to z, or \"...\", in the one output"
                : "a letter from A to Z or a to z, \"...\", \",\" or \"->\"");
      }
      at += length;
    }
    if (!isInOutput) {
      terms.add(term.toString());
    }
    return new Equation(text, terms, isInOutput ? term.toString() : null);
  }

  /** Returns a term as users write it. */
  static String quoted(String term) {
    return '"' + term.replace(DOT, ELLIPSIS) + '"';
  }

  IllegalArgumentException invalid(String problem, String expected) {
    return invalid(text, problem, expected);
  }

  private static IllegalArgumentException invalid(String text, String problem, String expected) {
    return new IllegalArgumentException(
        "einsum: in \"" + text + "\", " + problem + ", expected " + expected);
  }

  /** Text from a document has arrows, dashes and spaces that only look like those of ASCII. */
  private static String show(int codePoint) {
    return codePoint > ' ' && codePoint <= '~'
        ? "'" + (char) codePoint + "'"
        : "U+%04X".formatted(codePoint);
  }
}
