package org.isotensor.internal.ops;

import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Place;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.Matrices;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * Finds the kernel that multiplies two operands, either of which may be a pending view, with the
 * least copying. Nothing here is recorded.
 *
 * @param left {@code a} as {@code [..., m, k]}, with the batch of {@code right} or a single matrix
 * @param right {@code b} as {@code [..., k, n]}
 */
record Product(Value a, Shape left, Value b, Shape right, Shape shape) {
  private static final String OP = "matmul";

  /** With so few rows or columns, copying an operand takes as long as the host's whole product. */
  private static final int THIN = 4;

  Value run() {
    if (a.isWidened() || b.isWidened()) {
      try (Value x = a.unwidened(OP);
          Value z = b.unwidened(OP)) {
        Product narrow = new Product(x, left, z, right, shape);
        Value y = a.dtype().isFloat() ? narrow.narrowInEngine() : null;
        return y != null ? y : narrow.onHost(a.dtype());
      }
    }
    Strides inA = a.pendingStrides(left);
    Strides inB = b.pendingStrides(right);
    if (inB != null && repeatsMatrices(inB) && isFullBatch(inA, left)) {
      return Composition.unrecorded(
          a.core, OP, () -> a.reshape(left).matmul(once(b, right)).reshape(shape));
    }
    if (inA != null && repeatsMatrices(inA) && isFullBatch(inB, right)) {
      return Composition.unrecorded(
          a.core, OP, () -> once(a, left).matmul(b.reshape(right)).reshape(shape));
    }
    if (!a.core.offers.overrides(a.dtype()).products()) {
      return onHost(a.dtype());
    }
    Value y = launch().tryRun(this::offer);
    if (y != null) {
      return y;
    }
    return Math.min(left.dim(-2), right.dim(-1)) <= THIN
        ? onHost(a.dtype())
        : Composition.unrecorded(a.core, OP, this::afterACopy).composed();
  }

  /** Returns null if the host should multiply these operands, of which one or both are narrow. */
  private @Nullable Value narrowInEngine() {
    boolean isOffered = a.core.offers.hasNarrowLinear() && !a.isNarrow() && count() == 1;
    Value y = isOffered ? narrowLinear() : null;
    return y != null ? y : PanelProduct.tryRun(this);
  }

  /** Offers the engine weights that are the transposition of a whole matrix. */
  private @Nullable Value narrowLinear() {
    Shape result = Shape.of(left.dim(-2), right.dim(-1));
    try (Pins pins = new Pins(a.core, OP)) {
      Place weights = swapped(pins.place(b, right));
      Place rows = pins.place(a, left);
      if (!weights.isWhole() || !rows.isWhole()) {
        return null;
      }
      Operand<Object> x =
          pins.operand(rows.storage(), a.dtype(), Shape.of(left.dim(-2), left.dim(-1)));
      Operand<Object> w =
          pins.operand(weights.storage(), b.dtype(), Shape.of(right.dim(-1), right.dim(-2)));
      try (Reservation room = new Reservation(a.core, OP, DType.FLOAT32, shape)) {
        Object handle =
            a.core.<@Nullable Object>allocating(OP, () -> a.core.engine.narrowLinear(x, w, result));
        if (handle == null) {
          return null;
        }
        room.hold(handle);
        return room.take(result);
      }
    }
  }

  /** Returns whether a view was broadcast along batch axes, and along no others. */
  private static boolean repeatsMatrices(Strides view) {
    Strides once = view.unrepeated();
    return once.size() < view.size()
        && once.dim(-2) == view.dim(-2)
        && once.dim(-1) == view.dim(-1);
  }

  private boolean isFullBatch(@Nullable Strides pending, Shape seenAs) {
    return Shapes.product(seenAs, 0, seenAs.rank() - 2) == count()
        && (pending == null || pending.unrepeated().size() == pending.size());
  }

  private static Value once(Value repeated, Shape seenAs) {
    return Views.of(repeated, OP, seenAs, Strides::unrepeated);
  }

  private Launch launch() {
    return Launch.like(a, OP, shape, stored());
  }

  private Shape stored() {
    return Shape.of(count(), left.dim(-2), right.dim(-1));
  }

  private long count() {
    return Shapes.product(right, 0, right.rank() - 2);
  }

  /** Returns the shape of {@code a} with the whole batch. */
  private Shape spread() {
    return Shapes.splice(OP, right, right.rank() - 2, right.rank(), left.dim(-2), left.dim(-1));
  }

  private Place placeOfA(Pins pins) {
    Place place = pins.place(a, left);
    return place.with(place.strides().broadcastTo(spread()));
  }

  /** The host widens narrow operands to the result's dtype as it reads them. */
  private Value onHost(DType dtype) {
    return new Launch(a.core, OP, dtype, shape, stored())
        .offeredIf(false)
        .run(
            pins -> {
              Place x = placeOfA(pins);
              Place z = pins.place(b, right);
              return host ->
                  a.core.hostOnViews.matmul(
                      Pins.source(x, a.dtype()),
                      x.strides(),
                      Pins.source(z, b.dtype()),
                      z.strides(),
                      dtype,
                      stored());
            });
  }

  private Launch.Call<Object> offer(Pins pins) {
    Place x = placeOfA(pins);
    Place z = pins.place(b, right);
    DType dtype = a.dtype();
    Shape result = stored();
    if (x.isWhole() && z.isWhole()) {
      Operand<Object> first = batch(pins, x);
      Operand<Object> second = batch(pins, z);
      return kernels -> kernels.matmul(first, second, result);
    }
    if (!dtype.isFloat()) {
      return kernels -> null;
    }
    if (x.isWhole() ? swapped(z).isWhole() : z.isWhole() && swapped(x).isWhole()) {
      Operand<Object> first = batch(pins, x.isWhole() ? x : swapped(x));
      Operand<Object> second = batch(pins, z.isWhole() ? z : swapped(z));
      return kernels -> kernels.transposedMatmul(first, second, z.isWhole(), result);
    }
    Matrices inA = matrices(x.strides());
    Matrices inB = matrices(z.strides());
    return kernels ->
        inA == null || inB == null
            ? null
            : kernels.stridedMatmul(Pins.source(x, dtype), inA, Pins.source(z, dtype), inB, result);
  }

  private Operand<Object> batch(Pins pins, Place whole) {
    return pins.operand(whole.storage(), a.dtype(), batchShape(whole.strides()));
  }

  private Shape batchShape(Strides strides) {
    return Shape.of(count(), strides.dim(-2), strides.dim(-1));
  }

  private static Place swapped(Place place) {
    return place.with(place.strides().swapped());
  }

  /** Returns null if a BLAS cannot address these matrices. */
  private @Nullable Matrices matrices(Strides strides) {
    Strides flat = strides.reshape(batchShape(strides));
    if (flat == null) {
      return null;
    }
    // A single row whose elements lie apart is a column-major matrix.
    boolean byColumns = flat.dim(-1) > 1 && flat.stride(-1) != 1;
    Strides lines = byColumns ? flat.swapped() : flat;
    int length = lines.dim(-1);
    int pitch = lines.dim(-2) == 1 ? length : lines.stride(-2);
    return (length > 1 && lines.stride(-1) != 1) || pitch < length
        ? null
        : new Matrices(flat.shape(), flat.origin(), flat.stride(0), pitch, byColumns);
  }

  /**
   * Tries again with one operand in a plainer form: first one that lies scattered, then one that is
   * shared by the batch, and then the smaller one that is transposed.
   */
  private Value afterACopy() {
    Function<Value, Value> withA = x -> new Product(x, x.shape(), b, right, shape).run();
    Function<Value, Value> withB = z -> new Product(a, left, z, right, shape).run();
    if (isScattered(b, right)) {
      return withB.apply(gathered(b, right));
    }
    if (isScattered(a, left)) {
      return withA.apply(gathered(a, left));
    }
    if (left.size() < spread().size()) {
      return withA.apply(settled(Value.of(a.reshape(left).broadcastTo(spread()))));
    }
    boolean settlesA = a.isPending() && (!b.isPending() || left.size() <= right.size());
    Views.settle(settlesA ? a : b, OP);
    return run();
  }

  /** Returns whether it is a pending view other than the transposition of whole matrices. */
  private boolean isScattered(Value x, Shape seenAs) {
    try (Pins pins = new Pins(a.core, OP)) {
      Place place = pins.place(x, seenAs);
      return !place.isWhole() && !swapped(place).isWhole();
    }
  }

  /** Copies a view, but leaves column-major matrices so. */
  private static Value gathered(Value x, Shape seenAs) {
    Strides strides = x.pendingStrides(seenAs);
    if (strides == null || !strides.isColumnMajor()) {
      return settled(x).alias(OP, seenAs);
    }
    Value rows = settled(Views.of(x, OP, seenAs, Strides::swapped));
    return Views.of(rows, OP, rows.shape(), Strides::swapped);
  }

  private static Value settled(Value x) {
    Views.settle(x, OP);
    return x;
  }
}
