package org.isotensor.internal.host.reduction;

import java.util.Arrays;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/**
 * Finds the indices of each row's largest elements in one pass. Only an element that beats the
 * worst of those found so far is kept, and the kept ones are sorted whenever they fill a buffer.
 */
public final class Selection {
  /** The least room for newcomers, so that a small k does not sort too often. */
  private static final int LEAST_ROOM = 64;

  private final Cursor cursor;
  private final boolean wide;
  private final int k;
  private final long[] keys;
  private final long[] indices;
  private int kept;

  private Selection(Elements x, int k, int length) {
    this.cursor = new Cursor(new SortKeys(x, /* descending= */ true, /* nanFirst= */ true));
    this.wide = x.dtype().byteSize() == Long.BYTES;
    this.k = k;
    this.keys = new long[(int) Math.min(length, k + Math.max((long) k, LEAST_ROOM))];
    this.indices = new long[keys.length];
  }

  /** Gives the first {@code k} indices of a stable, descending sort of each row. */
  public static void topK(Workers workers, Elements x, int k, Elements result) {
    int length = x.size() / (result.size() / k);
    result.writeInParts(
        workers,
        Elements.grain(length) * k,
        (offset, to, at, count) -> {
          Selection selection = new Selection(x, k, length);
          for (int done = 0; done < count; done += k) {
            selection.scan((offset + done) / k * length, length);
            System.arraycopy(selection.indices, 0, to, at + done, k);
          }
        });
  }

  private void scan(int start, int length) {
    kept = 0;
    boolean isFull = false;
    long worst = 0;
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(Elements.TILE, length - done);
      int first = cursor.load(start + done, count);
      long[] tile = (long[]) cursor.array();
      for (int i = 0; i < count; i++) {
        // An equal element comes later, and so loses.
        if (tile[first + i] < worst || !isFull) {
          keys[kept] = tile[first + i];
          indices[kept++] = (long) done + i;
          if (kept == keys.length) {
            keepBest();
            isFull = true;
            worst = keys[k - 1];
          }
        }
      }
    }
    keepBest();
  }

  private void keepBest() {
    long[] order = Arrays.copyOf(keys, kept);
    long[] oldKeys = order.clone();
    long[] oldIndices = Arrays.copyOf(indices, kept);
    Ordering.sortWithIndices(order, wide);
    for (kept = 0; kept < k; kept++) {
      keys[kept] = oldKeys[(int) order[kept]];
      indices[kept] = oldIndices[(int) order[kept]];
    }
  }
}
