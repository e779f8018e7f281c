package org.isotensor.weights.internal.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.stream.Collectors;

/** Puts a file's own text into one-line messages. */
public final class Messages {
  private static final int LONGEST_NAME = 200;
  private static final int MOST_ITEMS = 10;

  private Messages() {}

  public static String quote(String name) {
    return "'" + shorten(name) + "'";
  }

  public static String shorten(String text) {
    return text.length() <= LONGEST_NAME ? text : text.substring(0, LONGEST_NAME) + "...";
  }

  /** Joins the first few items and counts the rest. */
  public static String list(Collection<String> items) {
    String first = items.stream().limit(MOST_ITEMS).collect(Collectors.joining(", "));
    return items.size() <= MOST_ITEMS
        ? first
        : first + " and " + (items.size() - MOST_ITEMS) + " more";
  }

  public static String names(Collection<String> names) {
    return names.isEmpty() ? "none" : list(names.stream().map(Messages::quote).toList());
  }

  /** Escapes whatever would break the line or command a terminal. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              switch (Character.getType(c)) {
                case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR ->
                    line.append(String.format("\\u%04x", c));
                default -> line.appendCodePoint(c);
              }
            });
    return line.toString();
  }

  /** Returns the cause in words; the JDK's own message is often only a path. */
  public static String describe(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof EOFException) {
      return "truncated or corrupt: the data ends early";
    }
    if (failure instanceof ClosedChannelException || failure instanceof InterruptedIOException) {
      return "interrupted, or closed while in use";
    }
    String reason =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return reason == null ? failure.toString() : reason;
  }
}
