package org.isotensor.tck.internal.data;

import static org.isotensor.tck.internal.Samples.MATRIX;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Feature;
import org.isotensor.tck.internal.Handle;
import org.isotensor.tck.internal.Property;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.Op;

/** Reshaping tensors, and casting shapes. */
final class ReshapeChecks {
  private ReshapeChecks() {}

  /** A generated reshape; {@code to} has the size of {@code from}. */
  private record Move(Shape from, Shape to, Layout layout) {}

  static List<Check> all() {
    List<Check> checks =
        new ArrayList<>(
            Check.each(
                "2.11",
                "known reshapes in both layouts",
                Samples.ALL_DTYPES,
                ReshapeChecks::known));
    checks.addAll(
        List.of(
            Check.of("2.11", "generated reshapes", ReshapeChecks::generated),
            Check.of("2.11", "a view agrees with the engine's own indexing", ReshapeChecks::views)
                .needs(Feature.VIEWS, Feature.ELEMENT_HOOK),
            Check.of("2.11", "impossible reshapes are refused", ReshapeChecks::refusals),
            Check.of("2.12", "known shape casts", ReshapeChecks::knownCasts),
            Check.of("2.12", "generated shape casts", ReshapeChecks::generatedCasts),
            Check.of("10.1", "the next operation sees the same order", ReshapeChecks::operands)));
    Check.each("2.15", "reshape equals its default", Samples.ALL_DTYPES, ReshapeChecks::override)
        .forEach(check -> checks.add(check.needs(Feature.VIEWS)));
    return checks;
  }

  private static void known(Context c, DType dtype) {
    Backend k = c.backend();
    Elements values = Samples.counting(dtype, MATRIX);
    Tensor vector = values.upload(k, Shape.of(6));
    Expect expect = c.expect("reshape").with(dtype);
    long bytes = k.liveBytes();
    Tensor rows = k.reshape(vector, 3, -1);
    expect.tensor(values, Shape.of(3, 2), rows);
    expect.equal("live bytes, as nothing is copied", bytes, k.liveBytes());
    expect.with("twice").tensor(values, Shape.of(1, 2, 1, 3), rows.reshape(1, -1, 1, 3));
    int[] byColumns = {0, 3, 1, 4, 2, 5};
    expect
        .with(Layout.COLUMN_MAJOR)
        .tensor(
            values.select(6, i -> byColumns[i]),
            Shape.of(3, 2),
            k.reshape(vector, Layout.COLUMN_MAJOR, 3, 2));
    Elements one = values.range(0, 1);
    expect.tensor(one, Shape.of(), one.upload(k, Shape.of(1, 1)).reshape());
    expect.tensor(one, Shape.of(1, 1, 1), one.upload(k, Shape.of()).reshape(1, -1, 1));
  }

  private static void generated(Context c) {
    Property.forAll(
        c,
        "reshape",
        ReshapeChecks::move,
        (expect, move) -> {
          Elements values = Samples.counting(DType.FLOAT32, move.from());
          Elements flat = LayoutChecks.fromRowMajor(values, move.from(), move.layout());
          Tensor reshaped =
              c.backend()
                  .reshape(
                      values.upload(c.backend(), move.from()),
                      move.layout(),
                      move.to().toLongArray());
          expect.tensor(
              LayoutChecks.toRowMajor(flat, move.to(), move.layout()), move.to(), reshaped);
        });
  }

  private static void views(Context c) {
    Property.forAll(
        c,
        "reshape",
        ReshapeChecks::move,
        (expect, move) -> {
          Tensor base =
              Samples.counting(DType.FLOAT32, move.from()).upload(c.backend(), move.from());
          Tensor reshaped = c.backend().reshape(base, move.layout(), move.to().toLongArray());
          LayoutChecks.requireIndexed(c, expect, Elements.of(reshaped), reshaped);
        });
  }

  private static Move move(Shape from, Random random) {
    List<Long> factors = new ArrayList<>(LongStream.of(from.toLongArray()).boxed().toList());
    Collections.shuffle(factors, random);
    int rank = from.rank() == 0 ? 0 : 1 + random.nextInt(from.rank());
    return new Move(from, regroup(factors, rank), LayoutChecks.layout(random));
  }

  private static Shape regroup(List<Long> factors, int rank) {
    long[] dims = new long[rank];
    Arrays.fill(dims, 1);
    for (int i = 0; i < factors.size(); i++) {
      dims[i % rank] *= factors.get(i);
    }
    return Shape.of(dims);
  }

  private static void override(Context c, DType dtype) {
    Shape from = Samples.asymmetric(3);
    Elements values = Samples.counting(dtype, from);
    try (Handle base = Handle.of(c.engine(), values, from)) {
      for (Shape to :
          List.of(Shape.of(24), Shape.of(4, 6), Shape.of(4, 3, 2), Shape.of(1, 2, 12, 1))) {
        Expect expect = c.expect("Engine.reshape").with(dtype).with("from " + from).shape(to);
        // Null leaves the call to the default, for which the base stands in.
        Object raw = c.engine().reshape(base.operand(), to);
        if (raw != null) {
          try (Handle view = new Handle(c.engine(), raw, dtype, to)) {
            expect.bits(values, view.read());
          }
        }
      }
    }
  }

  /** Reading a reshaped tensor uses its source's handle; only an operation meets the view. */
  private static void operands(Context c) {
    Shape from = Shape.of(4, 1, 6);
    Elements values = Samples.counting(DType.FLOAT32, from);
    Tensor x = values.upload(c.backend(), from);
    for (Tensor reshaped : List.of(x.reshape(3, 8), x.squeeze(), x.expandDims(0))) {
      Shape to = reshaped.shape();
      c.expect("transpose of " + from + " reshaped to " + to)
          .tensor(
              LayoutChecks.fromRowMajor(values, to, Layout.COLUMN_MAJOR),
              to.toColumnMajor(),
              Op.settle(reshaped.transpose()));
    }
  }

  private static void refusals(Context c) {
    Tensor six = c.backend().constant(1, MATRIX);
    Tensor empty = c.backend().constant(1, Shape.of(0, 3));
    for (long[] dims :
        new long[][] {
          {4}, {}, {4, -1}, {-1, -1}, {-2, 3}, {-2, -3}, {0, -1}, {1L << 32, 1L << 32, -1}
        }) {
      requireRefused(c, six, dims);
    }
    requireRefused(c, empty, 2);
    requireRefused(c, empty, 0, -1);
  }

  private static void requireRefused(Context c, Tensor tensor, long... dims) {
    for (Layout layout : Layout.values()) {
      c.expect("reshape to " + Arrays.toString(dims))
          .with(layout)
          .shape(tensor.shape())
          .refused(
              IllegalArgumentException.class,
              () -> c.backend().reshape(tensor, layout, dims),
              Arrays.toString(dims));
    }
  }

  private static void knownCasts(Context c) {
    Shape shape = Shape.of(2, 3, 4, 5, 6);
    Expect expect = c.expect("Shape").shape(shape);
    expect.equal("toColumnMajor", Shape.of(6, 5, 4, 3, 2), shape.toColumnMajor());
    expect.equal("channelsLast", Shape.of(2, 4, 5, 6, 3), shape.channelsLast());
    expect.equal("channelsFirst", Shape.of(2, 6, 3, 4, 5), shape.channelsFirst());
    c.expect("channelsLast").refused(IllegalArgumentException.class, MATRIX::channelsLast, "rank");
    c.expect("toIntArray")
        .refused(IllegalArgumentException.class, Shape.of(1L << 31)::toIntArray, "2147483648");
  }

  private static void generatedCasts(Context c) {
    Backend k = c.backend();
    Property.forAll(
        c,
        "toColumnMajor",
        (expect, shape) -> {
          // The same flat data, column-major under the reversed axes, is the transpose.
          Elements values = Samples.counting(DType.FLOAT32, shape);
          Tensor reversed = values.upload(k, shape.toColumnMajor(), Layout.COLUMN_MAJOR);
          expect.bits(
              LayoutChecks.fromRowMajor(values, shape, Layout.COLUMN_MAJOR), Elements.of(reversed));
          expect.equal("cast twice", shape, shape.toColumnMajor().toColumnMajor());
          if (shape.rank() >= 3) {
            expect.equal("channels last, then first", shape, shape.channelsLast().channelsFirst());
          }
        });
  }
}
