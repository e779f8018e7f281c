package org.isotensor.internal.host.elements;

/**
 * One thread's access to elements as part of an array: their own if they have one, or else a window
 * that spares nearby short reads from each going to the engine. Closing it is optional, and lets
 * the thread use the window again.
 */
public final class Cursor implements AutoCloseable {
  /** Windows start at multiples of this, so that they serve a walk in either direction. */
  public static final int BLOCK = 1 << 10;

  private final Elements elements;
  private Object array;
  private int capacity;
  private int start;
  private int end;
  private int previous;

  public Cursor(Elements elements) {
    this.elements = elements;
    Object whole = elements.array();
    this.array = whole == null ? PrimitiveArrays.allocate(elements.dtype(), 0) : whole;
    this.end = whole == null ? 0 : elements.size();
  }

  /** Makes {@link #array} hold a range of the elements, and returns where in it they start. */
  public int load(int offset, int count) {
    if (offset < start || offset + count > end) {
      move(offset, count);
    }
    return offset - start;
  }

  /** Returns the array of the last {@link #load}. */
  public Object array() {
    return array;
  }

  /** Copies {@code count} elements, {@code step} apart from {@code offset} on, to an array. */
  public void copy(int offset, int step, Object to, int at, int count) {
    if (start == 0 && end == elements.size()) {
      PrimitiveArrays.copy(array, offset, step, to, at, count);
    } else if (step == 1 && (count >= BLOCK || isJumpTo(offset, count))) {
      elements.read(offset, to, at, count);
    } else {
      copyThroughWindows(offset, step, to, at, count);
    }
    previous = offset;
  }

  /** A window would not serve the next copies either, if they lie as far apart. */
  private boolean isJumpTo(int offset, int count) {
    return (offset < start || offset + count > end) && Math.abs(offset - previous) >= BLOCK / 2;
  }

  @Override
  public void close() {
    if (capacity > 0) {
      Scratch.give(elements.dtype(), array);
      capacity = 0;
    }
  }

  private void copyThroughWindows(int offset, int step, Object to, int at, int count) {
    int distance = Math.abs(step);
    int most = distance == 0 ? count : Math.max(1, BLOCK / distance);
    for (int done = 0; done < count; ) {
      int part = Math.min(most, count - done);
      int first = offset + done * step;
      int reach = (part - 1) * distance;
      int index = step < 0 ? load(first - reach, reach + 1) + reach : load(first, reach + 1);
      PrimitiveArrays.copy(array, index, step, to, at + done, part);
      done += part;
    }
  }

  private void move(int offset, int count) {
    boolean isShort = count < BLOCK;
    start = isShort ? offset & -BLOCK : offset;
    int length = isShort ? Math.min(2 * BLOCK, elements.size() - start) : count;
    if (length > capacity) {
      close();
      capacity = length;
      array = Scratch.take(elements.dtype(), length);
    }
    elements.read(start, array, 0, length);
    end = start + length;
  }
}
