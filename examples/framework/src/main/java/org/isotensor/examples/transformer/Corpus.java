package org.isotensor.examples.transformer;

import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.Shape;
import org.isotensor.examples.framework.Dataset;

/** A text as ids of its characters. */
public final class Corpus {
  private final int[] alphabet;
  private final int[] ids;

  public Corpus(String text) {
    this.alphabet = text.codePoints().distinct().sorted().toArray();
    this.ids =
        text.codePoints().map(character -> Arrays.binarySearch(alphabet, character)).toArray();
  }

  /** Unlike {@link Files#readString}, this replaces malformed bytes, so that any file will do. */
  public static Corpus read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(file + " is not a file");
    }
    return new Corpus(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
  }

  public int alphabetSize() {
    return alphabet.length;
  }

  public String alphabet() {
    return new String(alphabet, 0, alphabet.length);
  }

  /** Returns the ids of the first characters. */
  int[] start(int length) {
    return Arrays.copyOf(ids, length);
  }

  String decode(int[] text) {
    return new String(Arrays.stream(text).map(id -> alphabet[id]).toArray(), 0, text.length);
  }

  /** Cuts the text into windows, in which each character's label is the next one. */
  Dataset windows(Backend k, int length, int atLeast) {
    int count = countWindows(length, atLeast);
    Shape shape = Shape.of(count, length);
    return new Dataset(
        k.tensor(IntBuffer.wrap(ids, 0, count * length), shape),
        k.tensor(IntBuffer.wrap(ids, 1, count * length), shape));
  }

  /** Returns the same windows as plain rows, each followed by the label of its last character. */
  public List<int[]> rows(int length, int atLeast) {
    return IntStream.range(0, countWindows(length, atLeast))
        .mapToObj(row -> Arrays.copyOfRange(ids, row * length, (row + 1) * length + 1))
        .toList();
  }

  private int countWindows(int length, int atLeast) {
    int count = (ids.length - 1) / length;
    if (count < atLeast) {
      throw new IllegalArgumentException(
          "the text has "
              + ids.length
              + " characters, expected at least "
              + (atLeast * length + 1));
    }
    return count;
  }
}
