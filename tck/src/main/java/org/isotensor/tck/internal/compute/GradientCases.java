package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Images;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Matmul;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Normalization;
import org.isotensor.tck.internal.compute.reference.Unary;

/** A call of every differentiable operation where it is smooth, for rules 14.1, 14.2 and 14.9. */
final class GradientCases {
  private static final List<Unary> KINKED = List.of(Unary.ABS, Unary.RELU);

  private GradientCases() {}

  static Stream<Family> families() {
    return Stream.concat(smooth("14.1", FLOAT64), smooth("14.2", FLOAT32)).map(Gradients::of);
  }

  /** Returns the calls themselves, whose derivatives the rule is about. */
  static Stream<Family> smooth(String rule, DType dtype) {
    List<DType> one = List.of(dtype);
    return Stream.of(
            primitives(rule, one),
            ElementaryCases.smooth(rule, one),
            StatisticsCases.smooth(rule, one),
            ActivationCases.smooth(rule, one),
            NormalizationCases.smooth(rule, one),
            AttentionCases.smooth(rule, one),
            ConvolutionCases.smooth(rule, one),
            PoolingCases.smooth(rule, one),
            ContractionCases.smooth(rule, one),
            ArrangementCases.smooth(rule, one),
            LinearCases.smooth(rule, one))
        .flatMap(some -> some);
  }

  private static Stream<Family> primitives(String rule, List<DType> one) {
    return Stream.of(
        Family.large(rule, "functions of one number", one, GradientCases::unary),
        Family.large(rule, "arithmetic", one, GradientCases::arithmetic),
        Family.large(rule, "piecewise functions", one, GradientCases::piecewise).needs(BOOL),
        Family.large(rule, "sums", one, GradientCases::sums),
        Family.large(rule, "extremes", one, GradientCases::extremes).needs(BOOL),
        Family.large(rule, "topK", one, GradientCases::topK).needs(INT64),
        Family.large(rule, "movement", one, GradientCases::movement),
        Family.large(rule, "indexing", one, GradientCases::indexing).needs(INT32),
        Family.large(rule, "several parts of one operand", one, GradientCases::parts).needs(INT32),
        Family.large(rule, "matmul", one, GradientCases::matmul),
        Family.large(rule, "softmax and layerNorm", one, GradientCases::normalization),
        Family.large(rule, "convolution and avgPool2d", one, GradientCases::images),
        Family.large(rule, "a network that reuses its operands", one, GradientCases::network));
  }

  private static void unary(Cases c) {
    for (Unary function : Unary.values()) {
      Dense x = inDomain(c, function);
      if (!KINKED.contains(function)) {
        c.add(ElementwiseOps.of(function), x);
      }
    }
    c.add(ElementwiseOps.GELU, c.values(3, 4));
    // Far out, a formula that goes through exp overflows.
    for (Unary function : List.of(Unary.SIGMOID, Unary.SOFTPLUS, Unary.TANH, Unary.ERF)) {
      c.add(ElementwiseOps.of(function), c.vector(-800, -100, 0, 100, 800));
    }
  }

  /** Returns values at which a function is finite, and far from a pole. */
  private static Dense inDomain(Cases c, Unary function) {
    if (function.isFiniteAt(-3) && function != Unary.TAN) {
      return c.values(3, 4);
    }
    return function.isFiniteAt(-0.9) ? c.uniform(-0.9, 0.9, 3, 4) : c.uniform(0.2, 5, 3, 4);
  }

  private static void broadcasting(Cases c, Binary function) {
    int[][][] pairs = {
      {{2, 3}, {2, 3}},
      {{3, 1}, {4}},
      {{}, {2, 2}},
      {{2, 1, 3}, {}},
      {{0, 3}, {3}},
      {c.alternating(0), c.alternating(1)}
    };
    for (int[][] pair : pairs) {
      c.add(ElementwiseOps.of(function), c.uniform(0.5, 3, pair[0]), c.uniform(0.5, 3, pair[1]));
    }
    c.add(ElementwiseOps.withScalar(function, 3L), c.uniform(-4, 4, 7));
    c.add(ElementwiseOps.afterScalar(1.5, function), c.uniform(0.5, 3, 7));
  }

  private static void arithmetic(Cases c) {
    Stream.of(Binary.ADD, Binary.SUB, Binary.MUL, Binary.DIV, Binary.FLOOR_DIV, Binary.MOD)
        .forEach(function -> broadcasting(c, function));
  }

  private static void piecewise(Cases c) {
    Stream.of(Binary.POW, Binary.ATAN2, Binary.MAXIMUM, Binary.MINIMUM)
        .forEach(function -> broadcasting(c, function));
    KINKED.forEach(function -> c.add(ElementwiseOps.of(function), c.values(3, 4)));
    c.add(ElementwiseOps.clip(-1, 1.5), c.values(3, 4));
    c.add(ElementwiseOps.CLIP, c.values(3, 4), c.uniform(-2, 0, 4), c.uniform(0, 2, 3, 1));
    c.add(ElementwiseOps.WHERE, c.mask(3, 4), c.values(2, 1, 4), c.values(3, 1));
    c.add(ElementwiseOps.whereWithScalar(0.5, true), c.mask(3, 4), c.values(4));
    c.add(ElementwiseOps.whereWithScalar(2L, false), c.mask(4), c.values(3, 4));
    c.add(ElementwiseOps.of(Binary.ATAN2), c.vector(1, -2, -1, 0.5), c.vector(-2, -0.5, 0, 3));
    alongEachAxis(c, AxisOps::l2Normalize);
  }

  private static void alongEachAxis(Cases c, IntFunction<Op> op) {
    for (int axis : new int[] {0, 1, -1}) {
      c.add(op.apply(axis), c.values(3, 4, 5));
    }
  }

  private static void reduction(Cases c, Reduction reduction) {
    alongEachAxis(c, reduction::over);
    Stream.of(
            reduction.overAll(),
            reduction.over(),
            reduction.over(2, 0),
            reduction.keepingDims(0, 1))
        .forEach(op -> c.add(op, c.values(2, 3, 4)));
  }

  private static void sums(Cases c) {
    reduction(c, Reduction.SUM);
    reduction(c, Reduction.MEAN);
    alongEachAxis(c, AxisOps::cumsum);
    c.add(Reduction.SUM.over(0), c.values(0, 3));
  }

  private static void extremes(Cases c) {
    reduction(c, Reduction.MAX);
    reduction(c, Reduction.MIN);
    ImageCases.POOLS.forEach(window -> c.add(ProductOps.maxPool2d(window), image(c)));
  }

  private static void topK(Cases c) {
    alongEachAxis(c, axis -> AxisOps.topValues(2, axis));
  }

  private static void movement(Cases c) {
    Stream.of(
            MovementOps.reshape(4, -1),
            MovementOps.expandDims(1).then(MovementOps.SQUEEZE),
            MovementOps.TRANSPOSE,
            MovementOps.transpose(1, -1, 0),
            MovementOps.FLIP,
            MovementOps.flip(1),
            MovementOps.broadcastTo(2, 2, 3, 4),
            MovementOps.slice(1, 0, 1).then(MovementOps.broadcastTo(2, 5, 4)),
            MovementOps.tile(2, 1, 3),
            MovementOps.tile(2, 1, 2, 1),
            MovementOps.slice(2, 1, 3),
            MovementOps.slice(2, 1, 1),
            MovementOps.slice(-1, 0, 99, 3),
            MovementOps.slice(2, -1, 0, -2),
            MovementOps.split(2, 2, 1),
            MovementOps.split(1, Dims.of(2, 1), 0),
            MovementOps.pad(Dims.of(1, 0, 2), Dims.of(0, 3, 1), 7.0),
            MovementOps.reshape(4, 6).then(MovementOps.DIAG),
            MovementOps.reshape(-1).then(MovementOps.DIAG),
            Op.copying("cast to its own dtype", x -> x.cast(x.dtype()), x -> x))
        .forEach(op -> c.add(op, c.values(2, 3, 4)));
    c.add(MovementOps.concat(1), c.values(2, 1), c.values(2, 0), c.values(2, 3));
    c.add(MovementOps.stack(-2), c.values(2, 3), c.values(2, 3));
    c.add(
        Op.copying(
            "reshape in column-major order",
            x -> x.backend().reshape(x, Layout.COLUMN_MAJOR, 3, 2),
            x -> Movement.transpose(Movement.transpose(x).reshape(2, 3))),
        c.values(2, 3));
  }

  private static void indexing(Cases c) {
    for (int axis = 0; axis < 3; axis++) {
      Dense x = c.values(2, 3, 4);
      Dense indices = c.indices(INT32, x.dim(axis), 2, 3);
      Dense updates = c.values(Indexing.gatheredDims(x, indices, axis));
      c.add(MovementOps.gather(axis), x, indices);
      c.add(MovementOps.scatterAdd(axis), x, indices, updates);
      Dense along = c.indices(INT32, x.dim(axis), Dims.with(x.dims(), axis, 5));
      c.add(MovementOps.takeAlongAxis(axis), x, along);
    }
    c.add(MovementOps.takeAlongAxis(1), c.values(1, 4, 2), c.indices(INT32, 4, 3, 2, 1));
  }

  /** Core collects the gradients of parts, and has a route for those that lie side by side. */
  private static void parts(Cases c) {
    Dense listed = Dense.integers(INT32, 4, 0, 4);
    Op gather =
        Op.copying(
            "gather",
            x -> {
              try (Tensor indices = listed.upload(x.backend())) {
                return x.gather(indices, 1);
              }
            },
            x -> Indexing.gather(x, listed, 1));
    Op whole = MovementOps.FLIP;
    Stream.of(
            joined(columns(4, 6), columns(0, 1), columns(1, 4)),
            joined(columns(4, 5), columns(1, 3)),
            joined(columns(1, 2), columns(3, 4), whole),
            joined(columns(0, 3), columns(2, 4)),
            joined(columns(0, 5), columns(1, 6), columns(2, 3), whole),
            joined(gather, MovementOps.slice(1, 0, 6, 4), whole),
            joined(
                gather,
                MovementOps.slice(0, 1, 2),
                MovementOps.reshape(-1).then(MovementOps.slice(0, 3, 8))))
        .forEach(op -> c.add(op, c.values(2, 6, 2)));
  }

  private static Op columns(int start, int stop) {
    return MovementOps.slice(1, start, stop);
  }

  /** Returns the elements of several operations on one operand, one after the other. */
  private static Op joined(Op... parts) {
    List<Op> flat = Stream.of(parts).map(part -> part.then(MovementOps.reshape(-1))).toList();
    return new Op(
        "concat",
        " of " + List.of(parts),
        x -> {
          Backend k = x.get(0).backend();
          try (Scope scope = k.scope()) {
            return scope.keep(
                k.concat(flat.stream().map(part -> part.call().apply(x)).toList(), 0));
          }
        },
        x ->
            Expected.copy(
                Movement.concat(
                    flat.stream().map(part -> part.reference().apply(x).values()).toList(), 0)));
  }

  private static void matmul(Cases c) {
    int[][][] pairs = {
      {{2, 3}, {3, 4}},
      {{3, 3}, {3, 3}},
      {{3}, {3}},
      {{3}, {2, 3, 4}},
      {{2, 4, 3}, {3}},
      {{2, 2, 3}, {3, 4}},
      {{2, 3}, {2, 3, 4}},
      {{2, 1, 2, 3}, {3, 3, 2}},
      {{0, 3}, {3, 2}}
    };
    for (int[][] pair : pairs) {
      c.add(ProductOps.MATMUL, c.values(pair[0]), c.values(pair[1]));
    }
  }

  private static void normalization(Cases c) {
    alongEachAxis(c, AxisOps::softmax);
    alongEachAxis(c, AxisOps::logSoftmax);
    alongEachAxis(c, axis -> AxisOps.layerNorm(axis, 0.125));
    c.add(AxisOps.logSoftmax(0), c.vector(0, -800, 1));
    c.add(AxisOps.affineLayerNorm(1e-5), c.values(3, 5), c.values(5), c.values(5));
  }

  private static Dense image(Cases c) {
    return c.values(2, 2, ImageCases.HEIGHT, ImageCases.WIDTH);
  }

  private static void images(Cases c) {
    for (Window window : ImageCases.WINDOWS) {
      Dense x = image(c);
      c.add(ProductOps.conv2d(window), x, c.values(3, 2, window.height(), window.width()));
      Dense single = c.values(1, 1, ImageCases.HEIGHT, ImageCases.WIDTH);
      c.add(ProductOps.im2col(window), single);
      c.add(
          ProductOps.col2im(ImageCases.HEIGHT, ImageCases.WIDTH, window),
          c.values(Images.unfoldedDims(single.dims(), window)));
    }
    ImageCases.POOLS.forEach(window -> c.add(ProductOps.avgPool2d(window), image(c)));
  }

  /** Attention with a residual: the input reaches the result by four paths, which must add up. */
  private static void network(Cases c) {
    Op attention =
        Op.ofTwo(
            "attention",
            (x, w) -> x.matmul(w).tanh().matmul(x.transpose()).softmax(1).matmul(x).add(x),
            (x, w) -> {
              Dense queries = Unary.TANH.apply(Matmul.of(x, w).values()).values();
              Dense scores = Matmul.of(queries, Movement.transpose(x)).values();
              Dense mixed = Matmul.of(Normalization.softmax(scores, 1).values(), x).values();
              return Binary.ADD.apply(mixed, x);
            });
    c.add(attention, c.uniform(-1, 1, 4, 3), c.uniform(-1, 1, 3, 3));
  }
}
