package org.isotensor.tck.internal.arithmetic;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The recipes of one family of operations, and the file of answers that freezes their bits. */
@SuppressWarnings("ImmutableEnumChecker") // The suppliers are static methods.
enum Book {
  BASIC(BasicRecipes::all),
  LAYER(LayerRecipes::all),
  ELEMENTARY(ElementaryRecipes::all),
  STATISTICS(StatisticsRecipes::all),
  ARRANGEMENT(ArrangementRecipes::all),
  CONTRACTION(ContractionRecipes::all),
  NARROW(NarrowRecipes::all);

  private final Supplier<Stream<Recipe>> recipes;

  Book(Supplier<Stream<Recipe>> recipes) {
    this.recipes = recipes;
  }

  /** Returns each recipe in each of its dtypes. */
  Stream<Serving> servings() {
    return recipes.get().flatMap(Recipe::servings);
  }

  /** Returns the digest for each serving's label. */
  Map<String, String> knownAnswers() {
    try (InputStream table = Objects.requireNonNull(Book.class.getResourceAsStream(file()))) {
      return new String(table.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .map(line -> line.split("\t", -1))
          .collect(toMap(fields -> fields[0], fields -> fields[1]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String file() {
    return this + ".tsv";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
