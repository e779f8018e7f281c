package org.isotensor.tck.internal.coverage;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.BufferKind;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;

/**
 * A tensor that repeats a block along its first axis. Whatever its size, it costs the reference one
 * block, and passes through the heap in small pieces.
 */
record Repeated(Dense block, Shape shape) {
  /** A block's usual entries. It is odd, so an offset that has lost a bit finds other values. */
  static final int PERIOD = 7;

  private static final int PIECE = 1 << 17;

  Tensor upload(Backend backend) {
    if (shape.size() == block.size()) {
      return block.upload(backend);
    }
    ByteBuffer piece = piece();
    return backend.tensorFrom(
        shape,
        block.dtype(),
        sink -> {
          Buffer elements = BufferKind.view(block.dtype(), piece);
          for (long left = shape.size(); left > 0; left -= elements.limit()) {
            sink.put(elements.limit((int) Math.min(left, elements.limit())));
          }
        });
  }

  /** Requires a tensor to have this shape, and each of its blocks to be as expected. */
  static void require(Expect expect, Expected expected, Shape shape, Tensor actual) {
    DType dtype = expected.dtype();
    Expect elements = expect.type(dtype, shape, actual);
    Buffer start = BufferKind.ARRAY.allocate(dtype, expected.values().size());
    actual.read(0, start);
    Elements first = BufferKind.contents(dtype, start);
    Dense block = Dense.of(first, expected.values().dims());
    for (int i = 0; i < block.size(); i++) {
      if (!expected.allows(i, block)) {
        throw elements.badElement(i, shape.size(), expected.describe(i), first.describe(i));
      }
    }
    if (shape.size() > block.size()) {
      new Repeated(block, shape).requireRest(elements, expected, actual);
    }
  }

  /** This block is allowed, so only the elements that differ from it need a closer look. */
  private void requireRest(Expect expect, Expected expected, Tensor actual) {
    DType dtype = block.dtype();
    int width = dtype.byteSize();
    ByteBuffer allowed = piece();
    ByteBuffer read = ByteBuffer.allocate(allowed.capacity()).order(allowed.order());
    int length = allowed.capacity() / width;
    for (long offset = 0; offset < shape.size(); offset += length) {
      int count = (int) Math.min(length, shape.size() - offset);
      actual.read(offset, BufferKind.view(dtype, read.clear()).limit(count));
      read.limit(count * width);
      allowed.clear().limit(count * width);
      for (int at = read.mismatch(allowed); at >= 0; at = read.mismatch(allowed)) {
        int i = (read.position() + at) / width;
        long cell = cell(dtype, read, i * width);
        if (!expected.allows(i % block.size(), cell)) {
          throw expect.badElement(
              offset + i,
              shape.size(),
              expected.describe(i % block.size()),
              Dense.ofCells(dtype, new int[0], unused -> cell).toElements().describe(0));
        }
        read.position((i + 1) * width);
        allowed.position((i + 1) * width);
      }
    }
  }

  /** Returns the bytes of a whole number of blocks. */
  private ByteBuffer piece() {
    int blocks = (int) Math.max(1, Math.min(PIECE, shape.size()) / block.size());
    int blockBytes = block.size() * block.dtype().byteSize();
    ByteBuffer piece = ByteBuffer.allocate(blocks * blockBytes).order(ByteOrder.nativeOrder());
    BufferKind.overwrite(BufferKind.view(block.dtype(), piece), block.toElements());
    for (int i = 1; i < blocks; i++) {
      piece.put(i * blockBytes, piece, 0, blockBytes);
    }
    return piece;
  }

  private static long cell(DType dtype, ByteBuffer bytes, int at) {
    return switch (dtype) {
      case FLOAT32 -> Dense.cellOf(dtype, bytes.getFloat(at));
      case FLOAT64, INT64 -> bytes.getLong(at);
      case INT32 -> bytes.getInt(at);
      case BOOL -> bytes.get(at);
      case FLOAT16, BFLOAT16, INT8, UINT8 -> throw new AssertionError("no kernel gets " + dtype);
    };
  }

  @Override
  public String toString() {
    return shape.size() == block.size() ? block.toString() : block.dtype().toString() + shape;
  }
}
