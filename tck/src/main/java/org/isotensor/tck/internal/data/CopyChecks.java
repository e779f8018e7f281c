package org.isotensor.tck.internal.data;

import static org.isotensor.tck.internal.BufferKind.MARGIN;
import static org.isotensor.tck.internal.Samples.ALL_DTYPES;
import static org.isotensor.tck.internal.Samples.LARGE;
import static org.isotensor.tck.internal.Samples.MATRIX;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.BufferKind;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Samples;

/** The ways in and out of a tensor. */
final class CopyChecks {
  private CopyChecks() {}

  static List<Check> all() {
    return Stream.of(
            Check.each(
                "2.3", "arrays come back as they went in", ALL_DTYPES, CopyChecks::roundTrip),
            Check.each("2.3", "copyTo copies", ALL_DTYPES, CopyChecks::copyTo),
            Check.each(
                "2.4", "special values keep every bit", ALL_DTYPES, CopyChecks::specialValues),
            Check.each(
                "2.7",
                "a tensor shares nothing with arrays or other tensors",
                ALL_DTYPES,
                CopyChecks::aliasing),
            Check.each("2.8", "buffers in and out", ALL_DTYPES, CopyChecks::buffers),
            Check.each("2.8", "tensorFrom and read in pieces", ALL_DTYPES, CopyChecks::pieces),
            List.of(
                Check.of("2.8", "bytes other than 0 and 1", CopyChecks::bytes).needs(DType.BOOL)),
            Check.each(
                "2.9", "read-out widens and never narrows", ALL_DTYPES, CopyChecks::widening),
            Check.each(
                "2.8", "tensorAs takes bits or values", Samples.NARROW, CopyChecks::bitsOrValues))
        .flatMap(List::stream)
        .toList();
  }

  private static void roundTrip(Context c, DType dtype) {
    for (Shape shape :
        List.of(
            Shape.of(),
            Shape.of(1),
            Shape.of(1, 1),
            Shape.of(7),
            Shape.of(1, 7),
            Shape.of(7, 1),
            Samples.asymmetric(4),
            LARGE)) {
      Elements values = Samples.counting(dtype, shape);
      c.expect("tensor").with(dtype).tensor(values, shape, values.upload(c.backend(), shape));
    }
  }

  private static void copyTo(Context c, DType dtype) {
    Elements values = Samples.counting(dtype, LARGE);
    for (Backend target : List.of(c.backend(), c.open(options -> options))) {
      Tensor original = values.upload(c.backend(), LARGE);
      Tensor copy = original.copyTo(target);
      original.close();
      Expect expect = c.expect("copyTo").with(dtype);
      expect.that(
          copy.backend() == target, "the copy is on another backend than the one asked for");
      expect.tensor(values, LARGE, copy);
    }
  }

  private static void specialValues(Context c, DType dtype) {
    Backend k = c.backend();
    Elements special = Samples.special(dtype);
    // Long enough for a vectorised copy and its scalar tail to meet each value.
    Shape shape = Shape.of(7, special.size());
    Elements values = special.select((int) shape.size(), i -> i % special.size());
    Tensor tensor = values.upload(k, shape);
    c.expect("tensor").with(dtype).tensor(values, shape, tensor);
    c.expect("reshape").with(dtype).tensor(values, Shape.of(shape.size()), tensor.reshape(-1));
    c.expect("copyTo").with(dtype).tensor(values, shape, tensor.copyTo(k));
    Tensor columns = values.upload(k, shape, Layout.COLUMN_MAJOR);
    c.expect("tensor")
        .with(dtype)
        .with("column-major")
        .shape(shape)
        .bits(values, Elements.of(columns, Layout.COLUMN_MAJOR));
    for (int i = 0; i < special.size(); i++) {
      Elements scalar = special.range(i, i + 1);
      c.expect("tensor").with(dtype).tensor(scalar, Shape.of(), scalar.upload(k, Shape.of()));
    }
  }

  private static void aliasing(Context c, DType dtype) {
    Elements values = Samples.counting(dtype, MATRIX);
    Elements scribble = Samples.counting(dtype, values.size(), 1001);
    Object input = values.toArray();
    Tensor tensor = Elements.upload(c.backend(), dtype, input, MATRIX, Layout.ROW_MAJOR);
    System.arraycopy(scribble.toArray(), 0, input, 0, values.size());
    Expect expect = c.expect("tensor").with(dtype);
    expect.with("after the caller changed its array").tensor(values, MATRIX, tensor);
    System.arraycopy(
        scribble.toArray(), 0, Elements.arrayOf(tensor, Layout.ROW_MAJOR), 0, values.size());
    expect.with("after the caller changed an array it had read").tensor(values, MATRIX, tensor);
    Tensor second = scribble.upload(c.backend(), MATRIX);
    expect.with("after another of its size was made").tensor(values, MATRIX, tensor);
    second.close();
    expect.with("after another of its size was closed").tensor(values, MATRIX, tensor);
  }

  private static void buffers(Context c, DType dtype) {
    Shape shape = Samples.asymmetric(3);
    Elements padded = Samples.counting(dtype, (int) shape.size() + 2 * MARGIN, 1);
    Elements values = padded.range(MARGIN, padded.size() - MARGIN);
    Elements before = Samples.counting(dtype, padded.size(), 1000);
    Elements after =
        Elements.ofBits(
            dtype,
            padded.size(),
            i -> (i >= MARGIN && i < MARGIN + values.size() ? padded : before).bits(i));
    for (BufferKind kind : BufferKind.values()) {
      for (Layout layout : Layout.values()) {
        Expect in = c.expect("tensor").with(dtype).with(kind).with(layout);
        Buffer source = BufferKind.readOnly(dtype, kind.window(padded));
        Tensor tensor =
            Samples.isNarrow(dtype)
                ? c.backend().tensorAs(source, shape, dtype, layout)
                : c.backend().tensor(source, shape, layout);
        in.tensor(LayoutChecks.toRowMajor(values, shape, layout), shape, tensor);
        in.equal("position", MARGIN, source.position());

        Expect out = c.expect("read").with(dtype).with(kind).with(layout).shape(shape);
        Buffer target = kind.window(before).limit(before.size());
        tensor.read(target, layout);
        out.bits(after, BufferKind.contents(dtype, target));
        out.equal("position", MARGIN + shape.size(), target.position());
      }
    }
  }

  private static void pieces(Context c, DType dtype) {
    Elements values = Samples.counting(dtype, LARGE);
    int[] cuts = {0, 1, 1, 1000, 200_001, values.size()};
    BufferKind[] kinds = BufferKind.values();
    Expect in = c.expect("tensorFrom").with(dtype);
    Tensor tensor =
        c.backend()
            .tensorFrom(
                LARGE,
                dtype,
                sink -> {
                  for (int i = 0; i + 1 < cuts.length; i++) {
                    Buffer piece = kinds[i].of(values.range(cuts[i], cuts[i + 1]));
                    sink.put(piece);
                    in.equal("position", 0, piece.position());
                  }
                });
    in.tensor(values, LARGE, tensor);
    for (int i = 0; i + 1 < cuts.length; i++) {
      Buffer piece = kinds[i].allocate(dtype, cuts[i + 1] - cuts[i]);
      tensor.read(cuts[i], piece);
      Expect out = c.expect("read at offset " + cuts[i]).with(dtype).with(kinds[i]).shape(LARGE);
      out.bits(values.range(cuts[i], cuts[i + 1]), BufferKind.contents(dtype, piece));
      out.equal("position", piece.limit(), piece.position());
    }
  }

  private static void bytes(Context c) {
    ByteBuffer source = ByteBuffer.wrap(new byte[] {0, 1, 2, -1, -128, 0});
    Backend k = c.backend();
    c.expect("tensor of bytes")
        .refused(IllegalArgumentException.class, () -> k.tensor(source, MATRIX), "0 and 1");
    ByteBuffer target = ByteBuffer.allocate(6);
    k.tensorFrom(MATRIX, DType.BOOL, sink -> sink.put(source)).read(target);
    c.expect("tensorFrom of bytes")
        .shape(MATRIX)
        .exact(
            new long[] {0, 1, 1, 1, 1, 0}, IntStream.range(0, 6).mapToLong(target::get).toArray());
  }

  private static void bitsOrValues(Context c, DType dtype) {
    Backend k = c.backend();
    Expect expect = c.expect("tensorAs").with(dtype);
    Elements bits = Samples.special(dtype).select(6, i -> i % 5);
    if (dtype.isFloat()) {
      expect.tensor(bits, MATRIX, k.tensorAs((short[]) bits.toArray(), MATRIX, dtype));
      float[] values = {0.1f, -0f, 257, 2049, 1e-7f, 1e30f};
      expect.tensor(
          Elements.of(dtype, Elements.ofArray(values).toDoubles()),
          MATRIX,
          k.tensorAs(values, MATRIX, dtype));
      expect.refused(
          IllegalArgumentException.class, () -> k.tensorAs(new byte[6], MATRIX, dtype), "bytes");
      expect.refused(
          IllegalArgumentException.class, bits.upload(k, MATRIX)::toByteArray, dtype.toString());
      return;
    }
    expect.tensor(bits, MATRIX, k.tensorAs((byte[]) bits.toArray(), MATRIX, dtype));
    int[] values = IntStream.range(0, 6).map(i -> (int) bits.bits(i)).toArray();
    expect.tensor(bits, MATRIX, k.tensorAs(values, MATRIX, dtype));
    values[5] = dtype == DType.INT8 ? 128 : -1;
    expect.refused(
        IllegalArgumentException.class, () -> k.tensorAs(values, MATRIX, dtype), "" + values[5]);
    expect.refused(
        IllegalArgumentException.class, bits.upload(k, MATRIX)::toShortArray, dtype.toString());
  }

  private static void widening(Context c, DType dtype) {
    Elements values =
        Elements.of(
            dtype,
            dtype == DType.BOOL ? new double[] {1, 0, 1} : new double[] {-0x1p31, 0.1, 0x1p24 + 1});
    Tensor vector = values.upload(c.backend(), Shape.of(3));
    Tensor scalar = values.range(0, 1).upload(c.backend(), Shape.of());
    for (DType wide : Samples.WIDE) {
      Supplier<Object> all =
          switch (wide) {
            case FLOAT32 -> vector::toFloatArray;
            case FLOAT64 -> vector::toDoubleArray;
            case INT32 -> vector::toIntArray;
            case INT64 -> vector::toLongArray;
            default -> vector::toBooleanArray;
          };
      Expect expect = c.expect("read-out of " + dtype + " as " + wide);
      if (isLossless(dtype, wide)) {
        expect.bits(Elements.of(wide, values.toDoubles()), Elements.ofArray(all.get()));
        expect.near("the scalar", values.value(0), only(scalar, wide), 0);
        expect
            .with("three elements as a scalar")
            .refused(IllegalArgumentException.class, () -> only(vector, wide), "[3]");
      } else {
        expect.refused(
            IllegalArgumentException.class, () -> Elements.ofArray(all.get()), dtype.toString());
        expect.refused(IllegalArgumentException.class, () -> only(scalar, wide), dtype.toString());
      }
    }
  }

  private static double only(Tensor tensor, DType as) {
    return switch (as) {
      case FLOAT32 -> tensor.toFloat();
      case FLOAT64 -> tensor.toDouble();
      case INT32 -> tensor.toInt();
      case INT64 -> (double) tensor.toLong();
      default -> tensor.toBoolean() ? 1 : 0;
    };
  }

  private static boolean isLossless(DType from, DType to) {
    return from == to
        || from == DType.BOOL
        || (to == DType.FLOAT64 && from != DType.INT64)
        || (to == DType.FLOAT32 && Samples.isNarrow(from))
        || (to.isInteger() && from.isInteger() && to.byteSize() > from.byteSize());
  }
}
