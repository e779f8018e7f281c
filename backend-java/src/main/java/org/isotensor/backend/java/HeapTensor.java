package org.isotensor.backend.java;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.isotensor.DType;
import org.isotensor.Shape;

/** A primitive array of elements in row-major order. */
record HeapTensor(DType dtype, Shape shape, Object array) {
  static HeapTensor allocate(DType dtype, Shape shape) {
    int size = Math.toIntExact(shape.size());
    Object array =
        switch (dtype) {
          case FLOAT32 -> new float[size];
          case FLOAT64 -> new double[size];
          case INT32 -> new int[size];
          case INT64 -> new long[size];
          case FLOAT16, BFLOAT16 -> new short[size];
          case BOOL, INT8, UINT8 -> new byte[size];
        };
    return new HeapTensor(dtype, shape, array);
  }

  void write(int offset, Buffer source) {
    int count = source.remaining();
    switch (dtype) {
      case FLOAT32 -> ((FloatBuffer) source).get((float[]) array, offset, count);
      case FLOAT64 -> ((DoubleBuffer) source).get((double[]) array, offset, count);
      case INT32 -> ((IntBuffer) source).get((int[]) array, offset, count);
      case INT64 -> ((LongBuffer) source).get((long[]) array, offset, count);
      case FLOAT16, BFLOAT16 -> ((ShortBuffer) source).get((short[]) array, offset, count);
      case BOOL, INT8, UINT8 -> ((ByteBuffer) source).get((byte[]) array, offset, count);
    }
  }

  void read(int offset, Buffer target) {
    int count = target.remaining();
    switch (dtype) {
      case FLOAT32 -> ((FloatBuffer) target).put((float[]) array, offset, count);
      case FLOAT64 -> ((DoubleBuffer) target).put((double[]) array, offset, count);
      case INT32 -> ((IntBuffer) target).put((int[]) array, offset, count);
      case INT64 -> ((LongBuffer) target).put((long[]) array, offset, count);
      case FLOAT16, BFLOAT16 -> ((ShortBuffer) target).put((short[]) array, offset, count);
      case BOOL, INT8, UINT8 -> ((ByteBuffer) target).put((byte[]) array, offset, count);
    }
  }

  Number elementAt(long[] index) {
    long offset = 0;
    for (int axis = 0; axis < index.length; axis++) {
      offset = offset * shape.dim(axis) + index[axis];
    }
    return (Number) Array.get(array, Math.toIntExact(offset));
  }
}
