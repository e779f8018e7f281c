package org.isotensor.internal.host.convolution;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.product.Sheet;

/**
 * Some channels side by side, with an array of floats for each pixel, position or tap. JDK 17
 * vectorises a loop over the channels only if all its arrays share one index.
 */
final class Lanes {
  private final Object[] arrays;
  private final int first;
  private final Range channels;

  /** Uses the arrays from the index {@code first} on. */
  Lanes(Object[] arrays, int first, Range channels) {
    this.arrays = arrays;
    this.first = first;
    this.channels = channels;
  }

  float[] get(int index) {
    return (float[]) arrays[first + index];
  }

  /** Returns an array, set to zeros. */
  float[] cleared(int index) {
    float[] array = get(index);
    Arrays.fill(array, 0, channels.count(), 0);
    return array;
  }

  /** Fills the arrays from {@code at} on with some columns of the planes. */
  void read(Planes planes, Range columns, int at) {
    planes.forEachPiece(
        channels,
        columns,
        (piece, column) -> {
          try (Loan loan = new Loan(DType.FLOAT32)) {
            read(planes.inArray(piece, loan), at + column);
          }
        });
  }

  /** The reverse of {@link #read}. It adds 0, as the total of a chain does. */
  void write(Planes planes, Range columns, int at) {
    planes.forEachPiece(
        channels,
        columns,
        (piece, column) -> {
          try (Loan loan = new Loan(DType.FLOAT32)) {
            Sheet room = planes.roomFor(piece, loan);
            write(room, at + column);
            planes.store(room, piece);
          }
        });
  }

  private void read(Sheet source, int at) {
    float[] from = (float[]) source.array();
    int column = 0;
    for (; column < source.columns() - 3; column += 4) {
      readFour(from, source.origin() + column, source.rowStride(), at + column);
    }
    for (; column < source.columns(); column++) {
      float[] to = get(at + column);
      for (int i = 0; i < channels.count(); i++) {
        to[i] = from[source.start(i) + column];
      }
    }
  }

  private void write(Sheet target, int at) {
    float[] to = (float[]) target.array();
    int column = 0;
    for (; column < target.columns() - 3; column += 4) {
      writeFour(to, target.origin() + column, target.rowStride(), at + column);
    }
    for (; column < target.columns(); column++) {
      float[] from = get(at + column);
      for (int i = 0; i < channels.count(); i++) {
        to[target.start(i) + column] = from[i] + 0f;
      }
    }
  }

  private void readFour(float[] from, int start, int pitch, int at) {
    float[] a = get(at);
    float[] b = get(at + 1);
    float[] c = get(at + 2);
    float[] d = get(at + 3);
    for (int i = 0, count = channels.count(); i < count; i++, start += pitch) {
      a[i] = from[start];
      b[i] = from[start + 1];
      c[i] = from[start + 2];
      d[i] = from[start + 3];
    }
  }

  private void writeFour(float[] to, int start, int pitch, int at) {
    float[] a = get(at);
    float[] b = get(at + 1);
    float[] c = get(at + 2);
    float[] d = get(at + 3);
    for (int i = 0, count = channels.count(); i < count; i++, start += pitch) {
      to[start] = a[i] + 0f;
      to[start + 1] = b[i] + 0f;
      to[start + 2] = c[i] + 0f;
      to[start + 3] = d[i] + 0f;
    }
  }
}
