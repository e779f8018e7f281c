package org.isotensor.tck.internal.coverage;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;
import static org.isotensor.tck.internal.coverage.Form.ELEMENTS;
import static org.isotensor.tck.internal.coverage.Form.IMAGES;
import static org.isotensor.tck.internal.coverage.Form.LANES;
import static org.isotensor.tck.internal.coverage.Form.PRODUCTS;
import static org.isotensor.tck.internal.coverage.Form.ROWS;
import static org.isotensor.tck.internal.coverage.Input.example;
import static org.isotensor.tck.internal.coverage.Input.indices;
import static org.isotensor.tck.internal.coverage.Input.mask;
import static org.isotensor.tck.internal.coverage.Input.values;
import static org.isotensor.tck.internal.coverage.Row.each;
import static org.isotensor.tck.internal.coverage.Row.row;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Window;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.internal.compute.AxisOps;
import org.isotensor.tck.internal.compute.ElementwiseOps;
import org.isotensor.tck.internal.compute.MovementOps;
import org.isotensor.tck.internal.compute.Op;
import org.isotensor.tck.internal.compute.ProductOps;
import org.isotensor.tck.internal.compute.Reduction;
import org.isotensor.tck.internal.compute.ViewOf;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Images;
import org.isotensor.tck.internal.compute.reference.Unary;
import org.isotensor.tck.internal.coverage.Input.Role;

/**
 * A row for each method of {@link org.isotensor.spi.Kernels}. A variant names its {@link Form}, its
 * rule, its dtypes, the call with its reference, and the shapes of its inputs in the form's
 * letters. Each attribute of a kernel needs two variants that differ in nothing else.
 */
final class KernelTable {
  private static final long END = Long.MAX_VALUE;
  private static final List<DType> BOOLS = List.of(BOOL);
  private static final List<DType> LONGS = List.of(INT64);
  private static final ViewOf WHOLE = ViewOf.ALL;
  private static final ViewOf SWAPPED = WHOLE.swapped();
  private static final Window HALVING = Window.of(2, 2).stride(2);

  /** The two of 3 by 3 give results of one shape. */
  private static final List<Window> WINDOWS =
      List.of(
          HALVING,
          Window.of(1, 1),
          Window.of(3, 3).padding(1),
          Window.of(3, 3).padding(2).dilation(2));

  private static final List<Row> PRIMITIVES =
      List.of(
          row(
              "constant",
              constant(ALL, 1),
              constant(ALL, 0),
              each(List.of(-0.0, Double.NaN, Double.NEGATIVE_INFINITY), v -> constant(FLOATS, v))),
          row(
              "unary",
              each(among(Unary.values(), UnaryOp.values()), KernelTable::unary),
              ELEMENTS.of("7.9", BOOLS, ElementwiseOps.NOT, values("ab"))),
          row(
              "binary",
              each(among(Binary.values(), BinaryOp.values()), KernelTable::binary),
              broadcasting(NUMBERS, Binary.SUB)),
          row(
              "elementwise",
              each(outside(Unary.values(), UnaryOp.values()), KernelTable::unary),
              each(
                  outside(Binary.values(), BinaryOp.values(), Comparison.values()),
                  KernelTable::binary),
              broadcasting(FLOATS, Binary.ATAN2),
              ActivationRows.elementwise(),
              ElementaryRows.elementwise()),
          row(
              "compare",
              each(among(Binary.values(), Comparison.values()), KernelTable::binary),
              broadcasting(NUMBERS, Binary.LT)),
          row(
              "where",
              where("ab", "ab", "ab"),
              where("b", "ab", "ab"),
              where("a1", "ab", "b"),
              where("ab", "", "ab")),
          row("cast", each(ALL, from -> each(ALL, to -> cast(from, to)))),
          row(
              "sum",
              lanes("9.2", FLOATS, Reduction.SUM.over(1)),
              lanes("9.3", LONGS, Reduction.SUM.over(1))),
          row(
              "cumsum",
              lanes("9.7", FLOATS, AxisOps.cumsum(1)),
              lanes("9.7", LONGS, AxisOps.cumsum(1))),
          row("extreme", lanes("9.4", NUMBERS, Reduction.MAX.over(1), Reduction.MIN.over(1))),
          row("argExtreme", lanes("9.5", NUMBERS, AxisOps.argmax(1), AxisOps.argmin(1))),
          row(
              "argsort",
              lanes("9.6", NUMBERS, AxisOps.argsort(1)),
              LANES.of("9.6", NUMBERS, s -> AxisOps.topIndices(s.length('n'), 1), values("oni"))),
          row(
              "matmul",
              PRODUCTS.of("12.2", NUMBERS, ProductOps.MATMUL, values("bmk"), values("bkn")),
              ROWS.of("12.2", FLOATS, ProductOps.MATMUL, values("mk"), values("kn"))),
          row(
              "transpose",
              lanes("10.2", ALL, MovementOps.transpose(0, 2, 1)),
              IMAGES.of("10.2", ALL, MovementOps.transpose(0, 2, 1, 3), values("nchw")),
              IMAGES.of("10.2", ALL, MovementOps.transpose(0, 3, 2, 1), values("nchw"))),
          row("broadcast", each(List.of("o1i", "on1", "ni", "n1"), KernelTable::broadcast)),
          row(
              "slice",
              lanes("10.4", ALL, MovementOps.slice(1, 1, END), MovementOps.slice(1, 0, -1)),
              lanes("10.4", ALL, MovementOps.slice(1, 0, END, 2)),
              LANES.of(
                  "10.4", ALL, s -> MovementOps.slice(1, 0, s.length('n') / 2), values("oni"))),
          row("flip", lanes("10.2", ALL, MovementOps.flip(1))),
          row(
              "concat",
              LANES.of("10.5", ALL, MovementOps.concat(1), values("oni"), values("oni")),
              LANES.of(
                  "10.5", ALL, MovementOps.concat(1), values("o1"), values("on"), values("oi"))),
          row(
              "gather",
              LANES.of("11.2", ALL, MovementOps.gather(1), values("oni"), indices("n")),
              LANES.of("11.2", ALL, MovementOps.gather(1), values("oni"), indices("3"))),
          row("scatterAdd", scatterAdd("n"), scatterAdd("3")),
          row("im2col", each(WINDOWS, window -> images("13.2", ProductOps.im2col(window)))),
          row("col2im", each(WINDOWS, KernelTable::col2im)),
          row(
              "transposedMatmul",
              product(PRODUCTS, "bkm", SWAPPED, "bkn", WHOLE),
              product(PRODUCTS, "bmk", WHOLE, "bnk", SWAPPED),
              product(ROWS, "mk", WHOLE, "nk", SWAPPED)),
          row(
              "stridedMatmul",
              product(PRODUCTS, "bmk", WHOLE.withoutFirst(2), "bkn", WHOLE.withoutFirst(1)),
              product(PRODUCTS, "bmk", WHOLE.withoutLast(2), "bkn", WHOLE.withoutLast(1)),
              product(PRODUCTS, "bkm", SWAPPED, "bnk", SWAPPED),
              product(PRODUCTS, "mk", WHOLE, "bkn", WHOLE)),
          row(
              "linear",
              ROWS.of(
                  "12.8",
                  FLOATS,
                  ProductOps.LINEAR_WITH_BIAS,
                  values("mk"),
                  values("nk"),
                  values("n"))),
          row("softmax", lanes("12.3", FLOATS, AxisOps.softmax(1))),
          row("logSoftmax", lanes("12.4", FLOATS, AxisOps.logSoftmax(1))),
          row("conv2d", each(WINDOWS, KernelTable::conv2d)),
          row("maxPool2d", pooling("13.4", ProductOps::maxPool2d)),
          row("avgPool2d", pooling("13.5", ProductOps::avgPool2d)));

  static final List<Row> ALL_ROWS =
      Stream.of(
              PRIMITIVES,
              NormalizationRows.all(),
              AttentionRows.all(),
              ConvolutionRows.all(),
              PoolingRows.all())
          .flatMap(List::stream)
          .toList();

  private KernelTable() {}

  /** Says whether a row is one of a family of layers. */
  static boolean isLayer(Row row) {
    return PRIMITIVES.stream().noneMatch(primitive -> primitive.kernel().equals(row.kernel()));
  }

  /** Returns those of the kit's functions that have a constant in one of the SPI's enums. */
  private static <T extends Enum<T>> List<T> among(T[] functions, Enum<?>[]... enums) {
    List<String> names = Stream.of(enums).flatMap(Stream::of).map(Enum::name).toList();
    return Stream.of(functions).filter(function -> names.contains(function.name())).toList();
  }

  private static <T extends Enum<T>> List<T> outside(T[] functions, Enum<?>[]... enums) {
    List<T> listed = among(functions, enums);
    return Stream.of(functions).filter(function -> !listed.contains(function)).toList();
  }

  private static List<Variant> lanes(String rule, List<DType> dtypes, Op... ops) {
    return each(List.of(ops), op -> LANES.of(rule, dtypes, op, values("oni")));
  }

  private static List<Variant> images(String rule, Op op) {
    return IMAGES.of(rule, FLOATS, op, values("nchw"));
  }

  private static List<Variant> constant(List<DType> dtypes, double value) {
    return ELEMENTS.of("2.13", dtypes, s -> MovementOps.constant(value, s.dims("ab")), example());
  }

  private static List<Variant> unary(Unary function) {
    List<DType> dtypes =
        switch (function) {
          case NEG, ABS, SIGN, SQUARE -> NUMBERS;
          default -> FLOATS;
        };
    return ELEMENTS.of(
        function.isExact() ? "8.1" : "8.3", dtypes, ElementwiseOps.of(function), values("ab"));
  }

  private static List<Variant> binary(Binary function) {
    return switch (function) {
      case ADD, SUB, MUL -> binary("7.3", NUMBERS, function, Role.VALUES);
      case DIV -> binary("7.3", FLOATS, function, Role.VALUES);
      case FLOOR_DIV, MOD ->
          each(
              NUMBERS,
              dtype ->
                  binary(dtype.isFloat() ? "7.5" : "7.4", List.of(dtype), function, Role.DIVISORS));
      case POW -> binary("7.6", NUMBERS, function, Role.EXPONENTS);
      case MAXIMUM, MINIMUM -> binary("7.7", NUMBERS, function, Role.VALUES);
      case EQ, NE -> binary("7.8", ALL, function, Role.VALUES);
      case LT, LE, GT, GE -> binary("7.8", NUMBERS, function, Role.VALUES);
      case AND, OR -> binary("7.9", BOOLS, function, Role.VALUES);
      case ATAN2 -> binary("7.11", FLOATS, function, Role.VALUES);
    };
  }

  private static List<Variant> binary(
      String rule, List<DType> dtypes, Binary function, Role right) {
    return ELEMENTS.of(
        rule, dtypes, ElementwiseOps.of(function), values("ab"), Input.of(right, "ab"));
  }

  private static List<Variant> broadcasting(List<DType> dtypes, Binary function) {
    Op op = ElementwiseOps.of(function);
    return each(
        List.of(List.of("ab", "b"), List.of("a1", "ab"), List.of("a1", "b"), List.of("", "ab")),
        shapes -> ELEMENTS.of("7.1", dtypes, op, values(shapes.get(0)), values(shapes.get(1))));
  }

  private static List<Variant> where(String condition, String a, String b) {
    return ELEMENTS.of("7.10", ALL, ElementwiseOps.WHERE, mask(condition), values(a), values(b));
  }

  private static List<Variant> cast(DType from, DType to) {
    return from == to
        ? List.of()
        : ELEMENTS.of("8.5", List.of(from), ElementwiseOps.cast(to), values("ab"));
  }

  private static List<Variant> broadcast(String from) {
    return LANES.of("10.3", ALL, s -> MovementOps.broadcastTo(s.dims("oni")), values(from));
  }

  private static List<Variant> scatterAdd(String count) {
    Input updates = values("o" + count + "i");
    return LANES.of(
        "11.4", NUMBERS, MovementOps.scatterAdd(1), values("oni"), indices(count), updates);
  }

  private static List<Variant> product(Form form, String a, ViewOf left, String b, ViewOf right) {
    return form.of("12.2", FLOATS, ProductOps.MATMUL.ofViews(left, right), values(a), values(b));
  }

  private static List<Variant> col2im(Window window) {
    return IMAGES.of(
        "13.2",
        FLOATS,
        s -> ProductOps.col2im(s.length('h'), s.length('w'), window),
        values(s -> Images.unfoldedDims(s.dims("nchw"), window)));
  }

  private static List<Variant> conv2d(Window window) {
    Input kernel = values("oc" + window.height() + window.width());
    return IMAGES.of("13.3", FLOATS, ProductOps.conv2d(window), values("nchw"), kernel);
  }

  /** The first two windows give results of one shape on images of odd lengths. */
  private static List<Variant> pooling(String rule, Function<Window, Op> pool) {
    List<Function<Size, Window>> windows =
        List.of(
            s -> HALVING,
            s -> Window.of(3, 3).stride(2),
            s -> Window.of(s.length('h'), s.length('w')));
    return each(windows, window -> IMAGES.of(rule, FLOATS, window.andThen(pool), values("nchw")));
  }
}
