package org.isotensor.benchmarks;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.Safetensors;
import org.isotensor.weights.Weights;
import org.isotensor.weights.WeightsEntry;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Saves and loads a 3 GB safetensors file within a 256 MB heap, beside a plain synced write and a
 * plain read of as many bytes. Both reads find the file in the page cache, and the plain one keeps
 * nothing, so it is the hardest baseline. Needs 3 GB in {@code java.io.tmpdir}.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx256m")
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and then calls the setup methods.
public class WeightsBenchmark {
  /** The first, at 2.4 GB, is above 2 GiB. */
  private static final List<Shape> SHAPES =
      List.of(Shape.of(600_000, 1000), Shape.of(100_000, 1000), Shape.of(50_000, 1000));

  private static final long BYTES = Float.BYTES * SHAPES.stream().mapToLong(Shape::size).sum();

  /** A prime, so that a piece in the wrong place cannot look right. */
  private static final int PERIOD = 262_139;

  /** Every tensor repeats these values. */
  private static final FloatBuffer PATTERN = pattern();

  /** A file that is deleted afterwards. */
  @State(Scope.Benchmark)
  public static class Disk {
    Path file;

    @Setup
    public void create() throws IOException {
      file = Files.createTempFile("isotensor-benchmark", null);
    }

    @TearDown
    public void delete() throws IOException {
      Files.delete(file);
    }
  }

  /** The plain file, written. */
  @State(Scope.Benchmark)
  public static class PlainFile {
    Path file;

    @Setup
    public void write(Disk disk) throws IOException {
      file = disk.file;
      writeAndSync(file);
    }
  }

  /** A file that is empty before each write, as freeing 3 GB of an earlier one takes a while. */
  @State(Scope.Benchmark)
  public static class EmptyFile {
    Path file;

    @Setup(Level.Iteration)
    public void empty(Disk disk) throws IOException {
      file = disk.file;
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.truncate(0).force(true);
      }
    }
  }

  /** The tensors, on an engine. */
  @State(Scope.Benchmark)
  public static class Model {
    @Param({"nd4j", "tensorflow", "djl"})
    public String engine;

    final Map<String, Tensor> tensors = new LinkedHashMap<>();
    Backend backend;

    @Setup
    public void open() {
      backend = Backends.open(engine);
      for (Shape shape : SHAPES) {
        tensors.put(
            "w" + tensors.size(),
            backend.tensorFrom(
                shape,
                DType.FLOAT32,
                sink -> {
                  for (long at = 0; at < shape.size(); at += PERIOD) {
                    sink.put(piece(shape, at));
                  }
                }));
      }
    }

    @TearDown
    public void close() {
      backend.close();
    }

    void free() {
      tensors.values().forEach(Tensor::close);
      tensors.clear();
    }
  }

  /** The model's file. What each load gives is checked, and freed, outside the timing. */
  @State(Scope.Benchmark)
  public static class SavedModel {
    Model model;
    Path file;

    @Setup
    public void save(Model model, Disk disk) {
      this.model = model;
      file = disk.file;
      Safetensors.save(file, model.tensors);
      model.free();
    }

    @TearDown(Level.Iteration)
    public void verify() {
      if (!model.tensors.values().stream().map(Tensor::shape).toList().equals(SHAPES)) {
        throw new IllegalStateException(
            "loaded " + model.tensors.keySet() + ", expected the shapes " + SHAPES);
      }
      FloatBuffer actual = directBuffer().asFloatBuffer();
      model.tensors.forEach(
          (name, tensor) -> {
            for (long at = 0; at < tensor.shape().size(); at += PERIOD) {
              FloatBuffer expected = piece(tensor.shape(), at);
              tensor.read(at, actual.clear().limit(expected.limit()));
              if (!actual.flip().equals(expected)) {
                throw new IllegalStateException(name + " has wrong values after element " + at);
              }
            }
          });
      model.free();
    }
  }

  @Benchmark
  public void save(Model model, EmptyFile target) {
    Safetensors.save(target.file, model.tensors);
  }

  @Benchmark
  public void plainWrite(EmptyFile target) throws IOException {
    writeAndSync(target.file);
  }

  @Benchmark
  public void load(SavedModel saved) {
    try (Weights weights = Weights.open(saved.file)) {
      for (WeightsEntry entry : weights.entries()) {
        saved.model.tensors.put(entry.name(), weights.load(entry.name(), saved.model.backend));
      }
    }
  }

  @Benchmark
  public long plainRead(PlainFile plain) throws IOException {
    ByteBuffer buffer = directBuffer();
    long total = 0;
    try (FileChannel channel = FileChannel.open(plain.file)) {
      while (channel.read(buffer.clear()) >= 0) {
        total += buffer.position();
      }
    }
    return total;
  }

  private static void writeAndSync(Path file) throws IOException {
    ByteBuffer buffer = directBuffer();
    buffer.asFloatBuffer().put(PATTERN.duplicate());
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      for (long left = BYTES; left > 0; ) {
        left -= channel.write(buffer.clear().limit((int) Math.min(left, buffer.capacity())));
      }
      channel.force(true);
    }
  }

  private static FloatBuffer piece(Shape shape, long at) {
    return PATTERN.slice(0, (int) Math.min(PERIOD, shape.size() - at));
  }

  private static FloatBuffer pattern() {
    FloatBuffer pattern = directBuffer().asFloatBuffer();
    new SplittableRandom(1).doubles(PERIOD).forEach(value -> pattern.put((float) value));
    return pattern.flip();
  }

  private static ByteBuffer directBuffer() {
    return ByteBuffer.allocateDirect(1 << 20).order(ByteOrder.nativeOrder());
  }
}
