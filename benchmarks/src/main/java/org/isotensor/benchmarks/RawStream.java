package org.isotensor.benchmarks;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.LongStream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;

/**
 * Writes the stream's words to standard output, in the machine's byte order, until the reader
 * stops. It feeds test batteries such as {@code dieharder -g 200}.
 */
public final class RawStream {
  private static final int WORDS_PER_WRITE = 1 << 18;
  private static final Distribution WORDS = Distribution.integers(0, 1L << 32);
  private static final Shape ENDLESS = Shape.of(Long.MAX_VALUE);

  private RawStream() {}

  /**
   * Takes a seed, and optionally a count n: then words come from {@code seed.fold(0)} to {@code
   * seed.fold(n - 1)} in turn.
   */
  public static void main(String[] args) {
    List<Seed> seeds;
    try {
      seeds = seeds(args);
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.err.println("usage: RawStream SEED [FOLDS]");
      System.exit(2);
      return;
    }
    try (Backend k = Backends.open("java");
        OutputStream out = new FileOutputStream(FileDescriptor.out)) {
      write(k, seeds, out);
    } catch (IOException e) {
      System.err.println("RawStream: stopped: " + e.getMessage());
    }
  }

  private static List<Seed> seeds(String[] args) {
    if (args.length < 1 || args.length > 2) {
      throw new IllegalArgumentException(
          "there are " + args.length + " arguments, expected 1 or 2");
    }
    Seed root = Seed.parse(args[0]);
    if (args.length == 1) {
      return List.of(root);
    }
    if (!args[1].matches("[1-9][0-9]{0,3}")) {
      throw new IllegalArgumentException("FOLDS is " + args[1] + ", expected 1 to 9999");
    }
    return LongStream.range(0, Long.parseLong(args[1])).mapToObj(root::fold).toList();
  }

  private static void write(Backend k, List<Seed> seeds, OutputStream out) throws IOException {
    int streams = seeds.size();
    int each = WORDS_PER_WRITE / streams;
    ByteBuffer bytes =
        ByteBuffer.allocate(Integer.BYTES * each * streams).order(ByteOrder.nativeOrder());
    for (long start = 0; ; start += each) {
      Region next = Region.of(new long[] {start}, new long[] {each});
      for (int stream = 0; stream < streams; stream++) {
        try (Tensor tensor = k.random(WORDS, ENDLESS, DType.INT64, seeds.get(stream), next)) {
          long[] words = tensor.toLongArray();
          for (int i = 0; i < each; i++) {
            bytes.putInt(Integer.BYTES * (i * streams + stream), (int) words[i]);
          }
        }
      }
      out.write(bytes.array());
    }
  }
}
