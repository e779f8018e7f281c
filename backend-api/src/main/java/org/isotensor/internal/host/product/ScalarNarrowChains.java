package org.isotensor.internal.host.product;

import org.isotensor.DType;
import org.isotensor.internal.shape.BFloat16;
import org.isotensor.internal.shape.Float16;

/**
 * Looks each weight up in a table, which is quicker than moving its bits to a float register. Each
 * dtype has a loop of its own, since only an index into a constant table needs no check or mask.
 */
final class ScalarNarrowChains implements NarrowChains {
  /** Apart, so that only a program with narrow weights makes them. */
  private static final class Tables {
    static final float[] FLOAT16 = new float[1 << Short.SIZE];
    static final float[] BFLOAT16 = new float[1 << Short.SIZE];
    static final float[] INT8 = new float[1 << Byte.SIZE];

    static {
      for (int bits = 0; bits < FLOAT16.length; bits++) {
        FLOAT16[bits] = Float16.widen((short) bits);
        BFLOAT16[bits] = BFloat16.widen((short) bits);
        INT8[bits & 0xff] = (byte) bits;
      }
    }
  }

  @Override
  public int streams() {
    return MatmulLoops.CHAINS;
  }

  @Override
  public double cost(int bytesOfWeight, int columns) {
    return 0.9 * columns;
  }

  @Override
  public void add(Sheet heads, int pitch, Sheet columns, float[] sums, Workspace space) {
    DType dtype = heads.elements().dtype();
    Object a = heads.array();
    float[] x = (float[]) columns.array();
    int stride = heads.rowStride();
    for (int i = 0; i < RUN; i++) {
      for (int j = 0; j < columns.rows(); j++) {
        int at = (j * RUN + i) * streams();
        for (int done = 0; done < heads.columns(); done += Route.CHAIN) {
          int start = heads.origin() + i * pitch + done;
          int from = columns.start(j) + done;
          int depth = Math.min(Route.CHAIN, heads.columns() - done);
          switch (dtype) {
            case INT8 -> addInt8((byte[]) a, start, stride, x, from, depth, sums, at);
            case BFLOAT16 -> addBFloat16((short[]) a, start, stride, x, from, depth, sums, at);
            default -> addFloat16((short[]) a, start, stride, x, from, depth, sums, at);
          }
        }
      }
    }
  }

  private static void addFloat16(
      short[] a, int start, int stride, float[] x, int from, int depth, float[] sums, int at) {
    int toColumn = from - start;
    float c0 = 0;
    float c1 = 0;
    float c2 = 0;
    float c3 = 0;
    float c4 = 0;
    float c5 = 0;
    float c6 = 0;
    float c7 = 0;
    for (int i = start; i < start + depth; i++) {
      float factor = x[i + toColumn];
      c0 = Math.fma(Tables.FLOAT16[a[i] & 0xffff], factor, c0);
      c1 = Math.fma(Tables.FLOAT16[a[i + stride] & 0xffff], factor, c1);
      c2 = Math.fma(Tables.FLOAT16[a[i + 2 * stride] & 0xffff], factor, c2);
      c3 = Math.fma(Tables.FLOAT16[a[i + 3 * stride] & 0xffff], factor, c3);
      c4 = Math.fma(Tables.FLOAT16[a[i + 4 * stride] & 0xffff], factor, c4);
      c5 = Math.fma(Tables.FLOAT16[a[i + 5 * stride] & 0xffff], factor, c5);
      c6 = Math.fma(Tables.FLOAT16[a[i + 6 * stride] & 0xffff], factor, c6);
      c7 = Math.fma(Tables.FLOAT16[a[i + 7 * stride] & 0xffff], factor, c7);
    }
    sums[at] += c0;
    sums[at + 1] += c1;
    sums[at + 2] += c2;
    sums[at + 3] += c3;
    sums[at + 4] += c4;
    sums[at + 5] += c5;
    sums[at + 6] += c6;
    sums[at + 7] += c7;
  }

  private static void addBFloat16(
      short[] a, int start, int stride, float[] x, int from, int depth, float[] sums, int at) {
    int toColumn = from - start;
    float c0 = 0;
    float c1 = 0;
    float c2 = 0;
    float c3 = 0;
    float c4 = 0;
    float c5 = 0;
    float c6 = 0;
    float c7 = 0;
    for (int i = start; i < start + depth; i++) {
      float factor = x[i + toColumn];
      c0 = Math.fma(Tables.BFLOAT16[a[i] & 0xffff], factor, c0);
      c1 = Math.fma(Tables.BFLOAT16[a[i + stride] & 0xffff], factor, c1);
      c2 = Math.fma(Tables.BFLOAT16[a[i + 2 * stride] & 0xffff], factor, c2);
      c3 = Math.fma(Tables.BFLOAT16[a[i + 3 * stride] & 0xffff], factor, c3);
      c4 = Math.fma(Tables.BFLOAT16[a[i + 4 * stride] & 0xffff], factor, c4);
      c5 = Math.fma(Tables.BFLOAT16[a[i + 5 * stride] & 0xffff], factor, c5);
      c6 = Math.fma(Tables.BFLOAT16[a[i + 6 * stride] & 0xffff], factor, c6);
      c7 = Math.fma(Tables.BFLOAT16[a[i + 7 * stride] & 0xffff], factor, c7);
    }
    sums[at] += c0;
    sums[at + 1] += c1;
    sums[at + 2] += c2;
    sums[at + 3] += c3;
    sums[at + 4] += c4;
    sums[at + 5] += c5;
    sums[at + 6] += c6;
    sums[at + 7] += c7;
  }

  private static void addInt8(
      byte[] a, int start, int stride, float[] x, int from, int depth, float[] sums, int at) {
    int toColumn = from - start;
    float c0 = 0;
    float c1 = 0;
    float c2 = 0;
    float c3 = 0;
    float c4 = 0;
    float c5 = 0;
    float c6 = 0;
    float c7 = 0;
    for (int i = start; i < start + depth; i++) {
      float factor = x[i + toColumn];
      c0 = Math.fma(Tables.INT8[a[i] & 0xff], factor, c0);
      c1 = Math.fma(Tables.INT8[a[i + stride] & 0xff], factor, c1);
      c2 = Math.fma(Tables.INT8[a[i + 2 * stride] & 0xff], factor, c2);
      c3 = Math.fma(Tables.INT8[a[i + 3 * stride] & 0xff], factor, c3);
      c4 = Math.fma(Tables.INT8[a[i + 4 * stride] & 0xff], factor, c4);
      c5 = Math.fma(Tables.INT8[a[i + 5 * stride] & 0xff], factor, c5);
      c6 = Math.fma(Tables.INT8[a[i + 6 * stride] & 0xff], factor, c6);
      c7 = Math.fma(Tables.INT8[a[i + 7 * stride] & 0xff], factor, c7);
    }
    sums[at] += c0;
    sums[at + 1] += c1;
    sums[at + 2] += c2;
    sums[at + 3] += c3;
    sums[at + 4] += c4;
    sums[at + 5] += c5;
    sums[at + 6] += c6;
    sums[at + 7] += c7;
  }
}
