package org.isotensor.internal.host.reduction;

import java.util.Arrays;
import org.isotensor.DType;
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

  /** So many elements are read at once: few calls into an engine, and still in the cache. */
  private static final int READ = 4 * Elements.TILE;

  private final Cursor cursor;
  private final SortKeys sortKeys;
  private final int k;
  private final long[] keys;
  private final long[] indices;
  private int kept;

  /** Whether k elements have been found, of which the last has the key {@link #worst}. */
  private boolean isFull;

  private long worst;

  private Selection(Elements x, int k, int length) {
    this.sortKeys = new SortKeys(x, /* descending= */ true, /* nanFirst= */ true);
    this.cursor = new Cursor(x.dtype() == DType.FLOAT32 ? x : sortKeys);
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
          selection.cursor.close();
        });
  }

  private void scan(int start, int length) {
    kept = 0;
    isFull = false;
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(READ, length - done);
      int first = cursor.load(start + done, count);
      if (cursor.array() instanceof float[] floats) {
        scan(floats, first, first + count, done - first);
      } else {
        long[] tile = (long[]) cursor.array();
        for (int i = 0; i < count; i++) {
          offer(tile[first + i], done + i);
        }
      }
    }
    keepBest();
  }

  /** Compares floats as they are, and makes keys only for the few that may be kept. */
  private void scan(float[] x, int from, int to, int indexOfZero) {
    for (int i = from; i < to; i++) {
      if (isFull) {
        i = firstAbove(sortKeys.floatOf((int) worst), x, i, to);
      }
      if (i < to) {
        offer(sortKeys.floatKey(x[i]), indexOfZero + i);
      }
    }
  }

  /** Returns the index of the first element that exceeds the bar or is NaN, or else {@code to}. */
  private static int firstAbove(float bar, float[] x, int from, int to) {
    for (int i = from; i < to; i++) {
      if (!(x[i] <= bar)) {
        return i;
      }
    }
    return to;
  }

  private void offer(long key, int index) {
    // An equal element comes later, and so loses.
    if (key < worst || !isFull) {
      keys[kept] = key;
      indices[kept++] = index;
      if (kept == keys.length) {
        keepBest();
        isFull = true;
        worst = keys[k - 1];
      }
    }
  }

  private void keepBest() {
    long[] oldKeys = Arrays.copyOf(keys, kept);
    long[] order = Ordering.order(oldKeys);
    long[] oldIndices = Arrays.copyOf(indices, kept);
    for (kept = 0; kept < k; kept++) {
      keys[kept] = oldKeys[(int) order[kept]];
      indices[kept] = oldIndices[(int) order[kept]];
    }
  }
}
