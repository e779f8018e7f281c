package org.isotensor.internal.host.normalization;

import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.spi.Norm;

/**
 * A tensor seen as {@code [entries, count, length]}, where each index of the middle axis is a set
 * of elements that are normalized together. Only batch norm has more than one entry. The sizes of
 * pieces and blocks decide the order of additions, so they are part of the arithmetic.
 *
 * @param plane so many neighbouring elements belong to one of the {@code channels}, which take
 *     turns
 */
public record Sets(Norm norm, int entries, int count, int length, int channels, int plane) {
  /** Shorter sets share a piece of at most this width, so that a few arrays fit in the cache. */
  private static final int SHARED_WIDTH = 1 << 10;

  /** A longer set is cut into pieces of this width. */
  private static final int WIDEST = 1 << 12;

  /** So many elements are worth a thread of their own. */
  private static final int BLOCK = 1 << 15;

  /** Takes the shape {@code [n, channels, plane]}. */
  public static Sets of(Shape x, Norm norm) {
    int channels = (int) x.dim(1);
    int plane = (int) x.dim(2);
    int entries = norm.kind() == Norm.Kind.BATCH ? (int) x.dim(0) : 1;
    int length = channels / norm.groups() * plane;
    return new Sets(norm, entries, (int) norm.sets(x.dim(0)), length, channels, plane);
  }

  boolean areChannels() {
    return norm.kind() == Norm.Kind.BATCH;
  }

  boolean areCentred() {
    return norm.kind() != Norm.Kind.RMS;
  }

  /** Returns the number of elements in one set. */
  int size() {
    return entries * length;
  }

  /** Returns the row-major index of a position in an entry. */
  int offset(int entry, int position) {
    return entry * count * length + position;
  }

  /** Returns the width of the widest piece. */
  int width() {
    return Math.min(WIDEST, perBand() * length);
  }

  int blocks() {
    return Elements.ceilDiv(count, perBlock());
  }

  /** Returns the index of a block's first set. */
  int startOf(int block) {
    return (int) Math.min(count, (long) block * perBlock());
  }

  /** Returns the number of sets that are worked on together. */
  int perBand() {
    return Math.min(count, Math.max(1, SHARED_WIDTH / length));
  }

  private int perBlock() {
    return perBand() * Math.max(1, BLOCK / (perBand() * size()));
  }
}
