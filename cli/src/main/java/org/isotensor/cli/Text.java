package org.isotensor.cli;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Locale;

/** Formats values, and keeps names from files and engines from acting as anything but text. */
final class Text {
  private Text() {}

  /** Spells out every character that would break a row, drive a terminal or be illegal in XML. */
  static String printable(String text) {
    return text.codePoints().mapToObj(Text::printable).collect(joining());
  }

  private static String printable(int c) {
    return switch (c) {
      case '\t' -> "\\t";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      default -> isUnprintable(c) ? "\\u%04x".formatted(c) : Character.toString(c);
    };
  }

  private static boolean isUnprintable(int c) {
    int type = Character.getType(c);
    boolean reordersText = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return reordersText
        || c == 0xfffe
        || c == 0xffff
        || type == Character.CONTROL
        || type == Character.SURROGATE
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }

  /** Escapes text for the content or a quoted attribute of an XML or HTML element. */
  static String markup(String text) {
    return text.lines()
        .map(Text::printable)
        .collect(joining("\n"))
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  /** Turns {@code NoSuchFile} into {@code no such file}. */
  static String words(String camelCase) {
    return camelCase.replaceAll("(?<=.)(?=\\p{Lu})", " ").toLowerCase(Locale.ROOT);
  }

  /** Rounds to some significant digits, without trailing zeros; NaN is a dash. */
  static String number(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "-" : Double.toString(value);
    }
    BigDecimal rounded = new BigDecimal(value).round(new MathContext(digits)).stripTrailingZeros();
    double size = Math.abs(value);
    return size == 0 || (size >= 1e-4 && size < Math.pow(10, digits))
        ? rounded.toPlainString()
        : String.format(Locale.ROOT, "%." + (rounded.precision() - 1) + "e", rounded);
  }

  /** Joins dimensions with commas. */
  static String dims(long[] dims) {
    return Arrays.stream(dims).mapToObj(Long::toString).collect(joining(","));
  }
}
