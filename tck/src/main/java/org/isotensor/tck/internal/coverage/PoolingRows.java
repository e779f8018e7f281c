package org.isotensor.tck.internal.coverage;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.Interpolation.AREA;
import static org.isotensor.Interpolation.BILINEAR;
import static org.isotensor.Interpolation.BILINEAR_ALIGNED_CORNERS;
import static org.isotensor.Interpolation.NEAREST;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Resampling.avgPool;
import static org.isotensor.tck.internal.compute.Resampling.maxPool;
import static org.isotensor.tck.internal.compute.Resampling.resize;
import static org.isotensor.tck.internal.coverage.Input.values;
import static org.isotensor.tck.internal.coverage.Row.each;
import static org.isotensor.tck.internal.coverage.Row.row;

import java.util.List;
import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.isotensor.tck.internal.compute.Resampling;

/** The rows of {@link KernelTable} for pooling and resizing. */
final class PoolingRows {
  private static final List<DType> FLOAT = List.of(FLOAT32);

  private static final Form PLANES =
      Form.form(
          "nchw",
          "2x3x4x6",
          "7x2x5x6",
          "35x1x1x2063",
          "1x1x8x8 1x1x23x29 16x1x16x16 16x2x32x32 2x256x2x2 131x1x33x31");

  private static final PoolingOptions HALVING =
      PoolingOptions.of(3, 3).withStride(2).withPadding(1);

  /** Too wide for the usual short cuts, and gives the shape of its images. */
  private static final PoolingOptions WIDE =
      PoolingOptions.of(1, 4).withStride(1).withPaddingBefore(0, 2).withPaddingAfter(0, 1);

  private record Way(String rule, List<DType> dtypes, Function<Size, Resampling> call) {}

  private static final List<Way> POOLINGS =
      List.of(
          new Way("19.2", FLOATS, s -> maxPool(HALVING)),
          new Way("19.2", FLOAT, s -> maxPool(WIDE)),
          new Way("19.3", FLOAT, s -> avgPool(HALVING)),
          new Way("19.3", FLOAT, s -> avgPool(HALVING.withPaddingCounted(false))));

  private static final List<Way> RESIZINGS =
      List.of(
          new Way("19.7", FLOATS, s -> wider(s, BILINEAR)),
          new Way("19.7", FLOAT, s -> wider(s, BILINEAR_ALIGNED_CORNERS)),
          new Way("19.6", FLOAT, s -> wider(s, NEAREST)),
          new Way("19.5", FLOAT, s -> resize(1, 1, AREA)));

  private PoolingRows() {}

  static List<Row> all() {
    return List.of(
        row("pool", each(POOLINGS, PoolingRows::forward)),
        row("poolGradient", each(POOLINGS, way -> backward("19.4", way))),
        row("resize", each(RESIZINGS, PoolingRows::forward)),
        row("resizeGradient", each(RESIZINGS, way -> backward("19.8", way))));
  }

  private static Resampling wider(Size size, Interpolation how) {
    return resize(size.length('h'), 2 * size.length('w'), how);
  }

  private static List<Variant> forward(Way way) {
    return PLANES.of(way.rule, way.dtypes, s -> way.call.apply(s).forward(), values("nchw"));
  }

  private static List<Variant> backward(String rule, Way way) {
    Input upstream = values(s -> way.call.apply(s).resultDims(s.dims("nchw")));
    return PLANES.of(rule, way.dtypes, s -> way.call.apply(s).gradient(), values("nchw"), upstream);
  }
}
