package org.isotensor.internal.host.reduction;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.parallel.Workers;

/** Finds the elements that are not zero. */
public final class Nonzeros {
  private Nonzeros() {}

  /** Returns their indices, in rising order. */
  public static int[] find(Workers workers, Elements x) {
    Elements truths = x.as(DType.BOOL);
    int[][] parts = new int[Elements.ceilDiv(x.size(), Elements.CHUNK)][];
    workers.forEach(
        x.size(),
        Elements.CHUNK,
        (start, end) ->
            parts[(int) start / Elements.CHUNK] = find(truths, (int) start, (int) (end - start)));
    int[] all = new int[Arrays.stream(parts).mapToInt(part -> part.length).sum()];
    int at = 0;
    for (int[] part : parts) {
      System.arraycopy(part, 0, all, at, part.length);
      at += part.length;
    }
    return all;
  }

  /** Every index is written and only some are kept, since a branch could not be predicted. */
  private static int[] find(Elements truths, int offset, int count) {
    int[] indices = (int[]) Scratch.take(DType.INT32, count);
    int found = 0;
    try (Cursor cursor = new Cursor(truths)) {
      int start = cursor.load(offset, count);
      byte[] flags = (byte[]) cursor.array();
      for (int i = 0; i < count; i++) {
        indices[found] = offset + i;
        found += flags[start + i];
      }
    }
    int[] kept = Arrays.copyOf(indices, found);
    Scratch.give(DType.INT32, indices);
    return kept;
  }
}
