package org.isotensor.tck.internal.data;

import static org.isotensor.tck.internal.Samples.ALL_DTYPES;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Feature;
import org.isotensor.tck.internal.Indices;
import org.isotensor.tck.internal.Property;
import org.isotensor.tck.internal.Samples;

/** Where each element lies. */
final class LayoutChecks {
  private LayoutChecks() {}

  /** A generated way in and out. */
  private record Trip(Shape shape, DType dtype, Layout in, Layout out) {}

  static List<Check> all() {
    List<Check> checks = new ArrayList<>();
    for (int rank = 0; rank <= Shape.MAX_RANK; rank++) {
      Shape shape = Samples.asymmetric(rank);
      checks.add(
          Check.of(
                  "2.5",
                  "the engine's own indexing agrees at rank " + rank,
                  c -> ownIndexing(c, shape))
              .needsRank(rank)
              .needs(Feature.ELEMENT_HOOK));
      checks.add(
          Check.of(
                  "2.6",
                  "column-major in and out at rank " + rank,
                  c -> columnMajor(c, DType.FLOAT32, shape))
              .needsRank(rank));
    }
    checks.add(
        Check.of(
                "2.5",
                "the engine's own indexing agrees on generated shapes",
                LayoutChecks::generatedIndexing)
            .needs(Feature.ELEMENT_HOOK));
    checks.add(Check.of("2.6", "a known matrix", LayoutChecks::knownMatrix));
    checks.addAll(
        Check.each(
            "2.6",
            "column-major in and out of a large matrix",
            ALL_DTYPES,
            (c, dtype) -> columnMajor(c, dtype, Samples.LARGE)));
    checks.add(
        Check.of("2.6", "generated shapes, dtypes and layouts", LayoutChecks::generatedTrips));
    checks.addAll(Check.each("2.10", "empty tensors", ALL_DTYPES, LayoutChecks::empty));
    checks.add(Check.of("2.10", "an empty operand gives a whole result", LayoutChecks::fromEmpty));
    return checks;
  }

  /** Returns the row-major order of the tensor whose elements, in a layout, are {@code flat}. */
  static Elements toRowMajor(Elements flat, Shape shape, Layout layout) {
    return layout == Layout.ROW_MAJOR
        ? flat
        : flat.select(flat.size(), i -> Indices.columnMajor(i, shape));
  }

  /** Returns a tensor's elements in a layout, given their row-major order. */
  static Elements fromRowMajor(Elements rows, Shape shape, Layout layout) {
    long[] dims = shape.toLongArray();
    Shape reversed =
        Shape.of(
            IntStream.range(0, dims.length).mapToLong(i -> dims[dims.length - 1 - i]).toArray());
    return toRowMajor(rows, reversed, layout);
  }

  /**
   * Requires the engine's own indexing to find these row-major elements; in a large tensor, some.
   */
  static void requireIndexed(Context c, Expect expect, Elements expected, Tensor tensor) {
    int stride = expected.size() <= 120 ? 1 : 37;
    Elements found =
        Elements.ofBits(
            expected.dtype(),
            expected.size(),
            i -> {
              if (i % stride != 0 && i != expected.size() - 1) {
                return expected.bits(i);
              }
              Number element = c.elementAt(tensor, Indices.unravel(i, tensor.shape()));
              return Samples.FLOATS.contains(expected.dtype())
                  ? Elements.bitsOf(expected.dtype(), element.doubleValue())
                  : element.longValue();
            });
    expect.with("by the engine's own indexing").shape(tensor.shape()).bits(expected, found);
  }

  static Layout layout(Random random) {
    return Property.oneOf(List.of(Layout.values()), random);
  }

  private static void ownIndexing(Context c, Shape shape) {
    Backend k = c.backend();
    for (DType dtype : k.dtypes()) {
      Elements values = Samples.counting(dtype, shape);
      requireIndexed(c, c.expect("tensor").with(dtype), values, values.upload(k, shape));
    }
    Tensor drawn = k.randomUniform(shape, 0, 1, Seed.of(1));
    requireIndexed(c, c.expect("random").seed(Seed.of(1)), Elements.of(drawn), drawn);
  }

  private static void generatedIndexing(Context c) {
    Property.forAll(
        c,
        "tensor",
        (expect, shape) -> {
          Elements values = Samples.counting(DType.FLOAT32, shape);
          requireIndexed(c, expect, values, values.upload(c.backend(), shape));
        });
  }

  private static void knownMatrix(Context c) {
    Tensor tensor =
        c.backend().tensor(new float[] {1, 2, 3, 4, 5, 6}, Samples.MATRIX, Layout.COLUMN_MAJOR);
    c.expect("tensor")
        .with(Layout.COLUMN_MAJOR)
        .tensor(Elements.of(DType.FLOAT32, 1, 3, 5, 2, 4, 6), Samples.MATRIX, tensor);
  }

  private static void columnMajor(Context c, DType dtype, Shape shape) {
    travel(
        c,
        c.expect("tensor").with(dtype),
        new Trip(shape, dtype, Layout.COLUMN_MAJOR, Layout.COLUMN_MAJOR));
  }

  private static void generatedTrips(Context c) {
    List<DType> dtypes = List.copyOf(c.backend().dtypes());
    Property.forAll(
        c,
        "tensor",
        (shape, random) ->
            new Trip(shape, Property.oneOf(dtypes, random), layout(random), layout(random)),
        (expect, trip) -> travel(c, expect, trip));
  }

  private static void travel(Context c, Expect expect, Trip trip) {
    Shape shape = trip.shape();
    Elements flat = Samples.counting(trip.dtype(), shape);
    Elements rows = toRowMajor(flat, shape, trip.in());
    Tensor tensor = flat.upload(c.backend(), shape, trip.in());
    expect.with(trip.in() + " in").tensor(rows, shape, tensor);
    expect
        .with(trip.out() + " out")
        .shape(shape)
        .bits(fromRowMajor(rows, shape, trip.out()), Elements.of(tensor, trip.out()));
  }

  private static void empty(Context c, DType dtype) {
    Backend k = c.backend();
    Elements none = Elements.of(dtype);
    for (Shape shape : List.of(Shape.of(0), Shape.of(0, 3), Shape.of(3, 0), Shape.of(2, 0, 4, 5))) {
      Tensor tensor = none.upload(k, shape, Layout.COLUMN_MAJOR);
      c.expect("tensor").tensor(none, shape, tensor);
      c.expect("tensor").shape(shape).bits(none, Elements.of(tensor, Layout.COLUMN_MAJOR));
      c.expect("tensorFrom").tensor(none, shape, k.tensorFrom(shape, dtype, sink -> {}));
      c.expect("constant").tensor(none, shape, k.constant(1, shape, dtype));
      c.expect("random")
          .tensor(none, shape, k.random(Distribution.bernoulli(0.5), shape, dtype, Seed.of(1)));
      c.expect("reshape").tensor(none, Shape.of(7, 0), tensor.reshape(7, 0));
      c.expect("copyTo").tensor(none, shape, tensor.copyTo(k));
      try (Variable variable = k.createVariable(tensor)) {
        c.expect("createVariable").tensor(none, shape, variable.value());
      }
    }
    c.expect("empty tensors").equal("live bytes", 0, k.liveBytes());
  }

  /** No empty tensor reaches the engine, but it does make the results that have elements. */
  private static void fromEmpty(Context c) {
    Tensor empty = c.backend().constant(1, Shape.of(3, 0));
    c.expect("sum of [3, 0]")
        .tensor(Elements.of(DType.FLOAT32, 0, 0, 0), Shape.of(3), empty.sum(1));
    c.expect("pad of [3, 0]")
        .tensor(
            Elements.of(DType.FLOAT32, 7, 7, 7),
            Shape.of(3, 1),
            empty.pad(new long[] {0, 1}, new long[2], 7));
  }
}
