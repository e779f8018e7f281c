package org.isotensor.internal.host.pooling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Scratch;

/** Some neighbouring planes, and the working arrays that one thread has borrowed for them. */
final class Tile implements AutoCloseable {
  private record Borrowed(DType dtype, Object array) {}

  final int planes;
  private final int first;
  private final List<Borrowed> borrowed = new ArrayList<>();

  Tile(int first, int planes) {
    this.first = first;
    this.planes = planes;
  }

  /** Returns room for so many elements of each plane, with any contents. */
  Object array(DType dtype, int planeSize) {
    Object array = Scratch.take(dtype, planes * planeSize);
    borrowed.add(new Borrowed(dtype, array));
    return array;
  }

  double[] doubles(int planeSize) {
    return (double[]) array(DType.FLOAT64, planeSize);
  }

  double[] zeros(int planeSize) {
    double[] zeros = doubles(planeSize);
    Arrays.fill(zeros, 0, planes * planeSize, 0);
    return zeros;
  }

  Object read(Elements source, int planeSize) {
    Object array = array(source.dtype(), planeSize);
    source.read(first * planeSize, array, 0, planes * planeSize);
    return array;
  }

  double[] readWidened(Elements source, int planeSize) {
    return (double[]) read(source.widened(), planeSize);
  }

  void write(Object array, Elements target, int planeSize) {
    target.write(first * planeSize, array, 0, planes * planeSize);
  }

  @Override
  public void close() {
    borrowed.forEach(one -> Scratch.give(one.dtype(), one.array()));
  }
}
