package org.isotensor.internal.sampling;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Sites;
import org.isotensor.internal.generator.Streams;
import org.isotensor.internal.host.elements.Elements;

/** What one thread draws tiles with: the streams, the parameters and columns of one float dtype. */
final class Workspace {
  final Streams streams;

  /** The most elements in a tile. */
  final int capacity;

  private final DType dtype;
  private final List<Elements> arguments;
  private final List<Column> parameters;

  Workspace(Shard shard, List<Argument> given, DType dtype, int capacity) {
    this.streams = shard.streams(dtype);
    this.capacity = capacity;
    this.dtype = dtype;
    arguments = given.stream().map(each -> each.spread(shard.region().shape(), dtype)).toList();
    parameters = given.stream().map(each -> column()).toList();
  }

  Column column() {
    return Column.of(dtype, capacity);
  }

  /** Returns whether a parameter is the same for all elements. */
  boolean isConstant(int parameter) {
    return arguments.get(parameter).isUniform();
  }

  boolean areAllConstant() {
    return arguments.stream().allMatch(Elements::isUniform);
  }

  /** Returns the values of a parameter, which the caller must not change. */
  Column parameter(int index, Sites tile) {
    Column values = parameters.get(index);
    if (!isConstant(index) || values.size() < tile.count()) {
      arguments.get(index).read(tile.offset(), values.array(), 0, tile.count());
    }
    return values.resize(tile.count());
  }
}
