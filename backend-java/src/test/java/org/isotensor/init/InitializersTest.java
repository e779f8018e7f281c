package org.isotensor.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.init.VarianceScaling.Fan;
import org.isotensor.init.VarianceScaling.Sampling;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitializersTest {
  private static final Seed SEED = Seed.of(42);

  private final Backend k = Backends.open("java");

  @AfterEach
  void close() {
    k.close();
  }

  /** Answers of Keras 3.15.1 on TensorFlow 2.19.1. */
  static List<String> kerasRows() throws IOException {
    try (BufferedReader rows =
        new BufferedReader(
            new InputStreamReader(
                InitializersTest.class.getResourceAsStream("keras-initializers.tsv"),
                StandardCharsets.UTF_8))) {
      return rows.lines().skip(1).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("kerasRows")
  void givesKerasWeightsExactly(String row) {
    String[] fields = row.split("\t", -1);
    Shape shape =
        Shape.of(Stream.of(fields[2].split(",", -1)).mapToLong(Long::parseLong).toArray());
    float[] actual =
        Initializers.named(fields[0])
            .create(k, shape, DType.FLOAT32, Seed.of(Long.parseLong(fields[1])))
            .toFloatArray();
    String[] expected = fields[3].split(",", -1);
    for (int i = 0; i < expected.length; i++) {
      assertThat(actual[i]).as("element %d", i).isEqualTo(Float.parseFloat(expected[i]));
    }
  }

  @Test
  void classicNamesHaveTheirDefaults() {
    Shape shape = Shape.of(3, 5, 16);
    Map.of(
            " TNormal ", Distribution.truncatedNormal(0, 0.001),
            "normal", Distribution.normal(0, 0.001),
            "uniform", Distribution.uniform(-0.001, 0.001),
            "xavier", Distribution.uniform(-0.5, 0.5),
            "xavier_in", Distribution.uniform(-1, 1),
            "xavier_out", Distribution.uniform(-Math.sqrt(0.6), Math.sqrt(0.6)))
        .forEach(
            (name, distribution) ->
                assertThat(values(Initializers.named(name), shape))
                    .as(name)
                    .containsExactly(
                        k.random(distribution, shape, DType.FLOAT32, SEED).toDoubleArray()));
    assertThat(values(Initializers.named("zero"), shape)).containsOnly(0);
    assertThat(values(Initializers.named("ONE"), shape)).containsOnly(1);
    assertThat(values(Initializers.named("identity"), Shape.of(2, 2))).containsExactly(1, 0, 0, 1);
  }

  @Test
  void aNumberIsAConstant() {
    assertThat(values(Initializers.named("-2.5E-1"), Shape.of(2))).containsExactly(-0.25, -0.25);
    assertThat(
            Initializers.named("9007199254740993")
                .create(k, Shape.of(), DType.INT64, SEED)
                .toLong())
        .isEqualTo(9007199254740993L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"glorot", "", "1f", "0x10", "1,5"})
  void anUnknownNameListsTheKnownOnes(String name) {
    assertThatThrownBy(() -> Initializers.named(name))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("\"" + name + "\"", "tnormal", "lecun_normal");
  }

  @Test
  void anUnfitShapeOrDTypeSaysWhy() {
    assertThatThrownBy(() -> values(Initializers.identity(), Shape.of(2, 3)))
        .hasMessage("identity: shape is [2, 3], expected a square matrix");
    assertThatThrownBy(() -> values(Initializers.xavierOut(), Shape.of(4)))
        .hasMessageContainingAll("xavier_out", "[4]", "rank 2");
    assertThatThrownBy(() -> values(Initializers.orthogonal(), Shape.of(4)))
        .hasMessageContainingAll("orthogonal", "rank 2");
    assertThatThrownBy(() -> values(Initializers.of(new float[2], Shape.of(2)), Shape.of(3)))
        .hasMessageContainingAll("float32 [3]", "float32 [2]");
    assertThatThrownBy(() -> Initializers.heNormal().create(k, Shape.of(2), DType.INT32, SEED))
        .hasMessageContainingAll("int32", "float dtype");
    assertThatThrownBy(() -> Initializers.of(new int[5], Shape.of(10)))
        .hasMessageContainingAll("5", "[10]");
    assertThat(k.liveTensors()).isZero();
  }

  @Test
  void varianceScalingGivesTheStatedDeviationWhateverTheSampling() {
    for (Sampling sampling : Sampling.values()) {
      double[] values =
          values(Initializers.varianceScaling(1, Fan.IN, sampling), Shape.of(100, 2000));
      // The standard error of the deviation of 200,000 values is below 0.00016.
      assertThat(Math.sqrt(Arrays.stream(values).map(x -> x * x).average().orElseThrow()))
          .as("%s", sampling)
          .isCloseTo(0.1, within(0.001));
    }
  }

  @Test
  void fansCountTheReceptiveFieldInEitherLayout() {
    Shape keras = Shape.of(3, 3, 16, 32);
    Shape torch = Shape.of(32, 16, 3, 3);
    assertThat(((Distribution.Uniform) Initializers.glorotUniform().distribution(keras)).max())
        .isCloseTo(0.1178511, within(1e-7));
    Map.of(Fan.IN, 144, Fan.OUT, 288)
        .forEach(
            (fan, connections) -> {
              VarianceScaling scaling = Initializers.varianceScaling(1, fan, Sampling.NORMAL);
              Distribution expected = Distribution.normal(0, Math.sqrt(1.0 / connections));
              assertThat(scaling.distribution(keras)).isEqualTo(expected);
              assertThat(scaling.withLayout(KernelLayout.OUT_IN).distribution(torch))
                  .isEqualTo(expected);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "IN_OUT,2,6,4,12",
    "IN_OUT,2,2,9,4",
    "OUT_IN,3,2,4,3",
    "OUT_IN,9,2,2,9",
    "OUT_IN,64,8,8,64"
  })
  void orthogonalHasOrthonormalRowsOrColumns(
      KernelLayout layout, long a, long b, long c, long rows) {
    Tensor matrix =
        Initializers.orthogonal(2, layout)
            .create(k, Shape.of(a, b, c), DType.FLOAT64, SEED)
            .reshape(rows, -1);
    Tensor gram =
        rows <= matrix.shape().dim(1)
            ? matrix.matmul(matrix.transpose())
            : matrix.transpose().matmul(matrix);
    Tensor expected = Initializers.identity().create(k, gram.shape(), DType.FLOAT64, SEED).mul(4);
    assertThat(gram.sub(expected).abs().max().toDouble()).isLessThan(1e-13);
  }

  static Stream<Initializer> everyKind() {
    Initializer own =
        (backend, shape, dtype, seed) -> backend.range(0, shape.size(), 1, dtype).reshape(shape);
    float[] given = new float[144];
    for (int i = 0; i < given.length; i++) {
      given[i] = -i;
    }
    return Stream.concat(
        Initializers.names().stream().map(Initializers::named),
        Stream.of(own, Initializers.of(given, Shape.of(12, 12))));
  }

  @ParameterizedTest
  @MethodSource("everyKind")
  void aRegionEqualsThatBlockOfTheWhole(Initializer initializer) {
    Shape shape = Shape.of(12, 12);
    Tensor whole = initializer.create(k, shape, DType.FLOAT32, SEED);
    for (long[] block :
        new long[][] {
          {0, 0, 12, 12}, {3, 0, 3, 12}, {0, 8, 12, 4}, {5, 1, 2, 7}, {9, 0, 3, 2}, {12, 4, 0, 1}
        }) {
      Region region = Region.of(new long[] {block[0], block[1]}, new long[] {block[2], block[3]});
      Tensor part = initializer.create(k, shape, DType.FLOAT32, SEED, region);
      assertThat(part.shape()).isEqualTo(region.shape());
      assertThat(part.toFloatArray())
          .containsExactly(
              whole
                  .slice(0, block[0], block[0] + block[2])
                  .slice(1, block[1], block[1] + block[3])
                  .toFloatArray());
    }
    assertThatThrownBy(
            () ->
                initializer.create(
                    k,
                    shape,
                    DType.FLOAT32,
                    SEED,
                    Region.of(new long[] {11, 0}, new long[] {2, 1})))
        .hasMessageContaining("a block of the shape [12, 12]");
  }

  @Test
  void aRegionOfAShapeTooLargeForAnyMachineNeedsOnlyItsOwnMemory() {
    Shape huge = Shape.of(1L << 31, 1L << 31);
    Region corner = Region.of(new long[] {(1L << 31) - 2, (1L << 31) - 2}, new long[] {2, 2});
    try (Backend small = Backends.open("java", BackendOptions.defaults().withMaxBytes(256))) {
      for (String name : Initializers.names()) {
        if (!name.equals("orthogonal")) {
          try (Tensor block =
              Initializers.named(name).create(small, huge, DType.FLOAT32, SEED, corner)) {
            assertThat(block.shape()).isEqualTo(Shape.of(2, 2));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("everyKind")
  void survivesSerialization(Initializer initializer) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(initializer);
    }
    Initializer copy =
        (Initializer)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    assertThat(values(copy, Shape.of(12, 12)))
        .containsExactly(values(initializer, Shape.of(12, 12)));
  }

  @Test
  void givenValuesAreCopied() {
    long[] array = {Long.MAX_VALUE, 2};
    Initializer ofArray = Initializers.of(array, Shape.of(2));
    array[1] = 0;
    Initializer ofTensor;
    try (Tensor flags = k.tensor(new boolean[] {true, false}, Shape.of(2))) {
      ofTensor = Initializers.of(flags);
    }
    assertThat(ofArray.create(k, Shape.of(2), DType.INT64, SEED).toLongArray())
        .containsExactly(Long.MAX_VALUE, 2);
    assertThat(ofTensor.create(k, Shape.of(2), DType.BOOL, SEED).toBooleanArray())
        .containsExactly(true, false);
  }

  @Test
  void aRegionOfAUsersWrongResultIsRefused() {
    Initializer wrong = (backend, shape, dtype, seed) -> backend.constant(1, Shape.of(2));
    assertThatThrownBy(
            () ->
                wrong.create(
                    k, Shape.of(8), DType.FLOAT32, SEED, Region.of(new long[] {4}, new long[] {4})))
        .hasMessageContainingAll("float32 [2]", "float32 [8]");
  }

  private double[] values(Initializer initializer, Shape shape) {
    try (Tensor tensor = initializer.create(k, shape, DType.FLOAT32, SEED)) {
      return tensor.toDoubleArray();
    }
  }
}
