package org.isotensor.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.ConvolutionOptions;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the host's convolution to the bits of its definition, and to the memory of its tensors. */
class ConvolutionTest {
  private static final Window SAME = Window.of(3, 3).padding(1);

  /** The channels and the filters are those of one group. */
  record Layer(
      String why, int batch, int groups, int channels, int filters, int h, int w, Window window) {}

  static Stream<Layer> layers() {
    return Stream.of(
        new Layer("blocks of many images", 300, 1, 5, 7, 2, 2, SAME),
        new Layer("blocks that cut images", 3, 2, 2, 3, 37, 31, SAME),
        new Layer("strided blocks that cut images", 2, 1, 2, 3, 71, 67, SAME.stride(2)),
        new Layer("chains that cut channels", 2, 1, 150, 40, 5, 4, SAME),
        new Layer("several blocks of filters", 3, 1, 3, 700, 3, 3, SAME.padding(0, 1)),
        new Layer("taps far apart", 2, 1, 2, 2, 60, 70, SAME.dilation(25, 2)),
        new Layer("a window in parts", 2, 1, 2, 3, 22, 80, Window.of(19, 17).padding(9, 1)),
        new Layer("blocks of only padding", 1, 1, 2, 2, 3, 200, SAME.padding(9, 0)),
        new Layer("pointwise, small planes", 90, 2, 300, 9, 2, 2, Window.of(1, 1)),
        new Layer("pointwise, large planes", 2, 1, 6, 50, 41, 29, Window.of(1, 1)),
        new Layer("pointwise with a stride", 5, 1, 20, 9, 8, 8, Window.of(1, 1).stride(2)),
        new Layer("depthwise, small planes", 20, 210, 1, 1, 4, 4, SAME),
        new Layer("depthwise, large planes", 2, 17, 1, 1, 23, 25, SAME),
        new Layer("depthwise, 25 taps", 2, 16, 1, 1, 35, 37, Window.of(5, 5).padding(2).stride(2)),
        new Layer("depthwise, one tap", 2, 16, 1, 1, 17, 19, Window.of(1, 1)));
  }

  @ParameterizedTest
  @MethodSource("layers")
  void hasTheBitsOfTheUnfoldedProduct(Layer layer) {
    for (boolean inHeap : List.of(true, false)) {
      BackendOptions options = BackendOptions.defaults().withThreads(inHeap ? 1 : 3);
      try (Backend k = new TestEngine(inHeap).open(options)) {
        compare(k, layer, DType.FLOAT32);
        compare(k, layer, DType.FLOAT64);
      }
    }
  }

  @Test
  void holdsNothingButItsTensors() {
    try (Backend k = TestEngine.openPlain();
        Tape outer = k.tape();
        Tape inner = k.tape()) {
      Tensor x = k.constant(1, Shape.of(4, 4, 32, 32));
      Tensor w = k.constant(1, Shape.of(4, 4, 7, 7));
      long images = x.shape().size() * Float.BYTES;
      Stream.of(outer, inner).forEach(tape -> Stream.of(x, w).forEach(tape::watch));

      Tensor y = x.conv2d(w, Window.of(7, 7).padding(3));
      assertThat(k.peakBytes()).isEqualTo(k.liveBytes()).isLessThan(images * 21 / 10);
      List<Tensor> gradients = inner.gradients(List.of(y), List.of(x, w), List.of(y));
      assertThat(k.peakBytes()).isLessThan(images * 32 / 10);
      outer.gradients(gradients, List.of(x, w), List.of(x, w));
      assertThat(k.peakBytes()).as("the unfolded images are 49 times").isLessThan(images * 8);
    }
  }

  private static void compare(Backend k, Layer layer, DType dtype) {
    Window window = layer.window();
    int groups = layer.groups();
    ConvolutionOptions options =
        ConvolutionOptions.defaults()
            .withGroups(groups)
            .withStride(window.strideY(), window.strideX())
            .withPadding(window.paddingY(), window.paddingX())
            .withDilation(window.dilationY(), window.dilationX());
    try (Scope unused = k.scope();
        Tape tape = k.tape()) {
      Tensor x =
          random(k, dtype, layer.batch(), (long) groups * layer.channels(), layer.h(), layer.w());
      Tensor w =
          random(
              k,
              dtype,
              (long) groups * layer.filters(),
              layer.channels(),
              window.height(),
              window.width());
      tape.watch(x);
      tape.watch(w);
      Tensor y = x.conv2d(w, options);
      Tensor g = random(k, dtype, y.shape().toLongArray());
      List<Tensor> actual = new ArrayList<>(tape.gradients(List.of(y), List.of(x, w), List.of(g)));
      actual.add(y);

      List<Tensor> expected = definition(layer, x, w, g);
      for (int i = 0; i < expected.size(); i++) {
        assertThat(actual.get(i).cast(DType.FLOAT64).toDoubleArray())
            .as("%s of images, kernel and maps, in %s", i, dtype)
            .isEqualTo(expected.get(i).cast(DType.FLOAT64).toDoubleArray());
      }
    }
  }

  /** Returns the gradients for the images and for the kernel, and the maps. */
  private static List<Tensor> definition(Layer layer, Tensor x, Tensor w, Tensor g) {
    int batch = layer.batch();
    int groups = layer.groups();
    Tensor kernel = w.reshape(groups, layer.filters(), -1);
    long terms = kernel.shape().dim(2);
    Tensor columns = x.im2col(layer.window()).reshape(batch, groups, terms, -1);
    Tensor upstream = g.reshape(batch, groups, layer.filters(), -1);
    Tensor spread = kernel.transpose(0, 2, 1).matmul(upstream).reshape(batch, groups * terms, -1);
    return List.of(
        spread.col2im(layer.h(), layer.w(), layer.window()),
        upstream
            .transpose(1, 2, 0, 3)
            .reshape(groups, layer.filters(), -1)
            .matmul(columns.transpose(1, 0, 3, 2).reshape(groups, -1, terms)),
        kernel.matmul(columns));
  }

  private static Tensor random(Backend k, DType dtype, long... dims) {
    Shape shape = Shape.of(dims);
    return k.tensor(new Random(shape.size()).doubles(shape.size(), -1, 1).toArray(), shape)
        .cast(dtype);
  }
}
