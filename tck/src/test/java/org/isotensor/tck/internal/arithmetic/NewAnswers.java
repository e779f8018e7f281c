package org.isotensor.tck.internal.arithmetic;

import java.util.Locale;
import java.util.Map;

/**
 * Prints the lines that a book's file of known answers lacks, as the scalar reference gives them. A
 * line that is there already never changes.
 */
final class NewAnswers {
  private NewAnswers() {}

  public static void main(String[] args) {
    Book book = Book.valueOf(args[0].toUpperCase(Locale.ROOT));
    Map<String, String> known = book.knownAnswers();
    book.servings()
        .filter(serving -> serving.isFrozen() && !known.containsKey(serving.label()))
        .forEach(
            serving ->
                System.out.println(serving.label() + "\t" + Serving.digest(serving.byReference())));
  }
}
