package org.isotensor.examples.classifier;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.isotensor.Backend;
import org.isotensor.Shape;
import org.isotensor.examples.framework.Dataset;

/** Reads MNIST's IDX files, plain or gzipped. */
final class Mnist {
  private static final int UNSIGNED_BYTES = 0x800;
  private static final int MAX_BYTES = 1 << 28;

  private record Idx(Shape shape, ByteBuffer bytes) {}

  private Mnist() {}

  /** Reads the part {@code train} or {@code t10k}, with pixels from 0 to 1. */
  static Dataset read(Backend k, Path folder, String part) throws IOException {
    Idx images = idx(folder, part + "-images", 3);
    Idx labels = idx(folder, part + "-labels", 1);
    int[] digits =
        IntStream.range(0, labels.bytes.limit()).map(i -> labels.bytes.get(i) & 0xff).toArray();
    if (digits.length != images.shape.dim(0)
        || Arrays.stream(digits).anyMatch(digit -> digit > 9)) {
      throw new IOException(
          folder
              + ": "
              + part
              + " has "
              + digits.length
              + " labels, expected one from 0 to 9 for each of "
              + images.shape.dim(0)
              + " images");
    }
    float[] pixels = new float[images.bytes.limit()];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (images.bytes.get(i) & 0xff) / 255f;
    }
    Shape shape = Shape.of(digits.length, 1, images.shape.dim(1), images.shape.dim(2));
    return new Dataset(k.tensor(pixels, shape), k.tensor(digits, labels.shape));
  }

  private static Idx idx(Path folder, String stem, int rank) throws IOException {
    String name = stem + "-idx" + rank + "-ubyte";
    Path file =
        Stream.of(name, name + ".gz", name.replace("-idx", ".idx"))
            .map(folder::resolve)
            .filter(Files::isRegularFile)
            .findFirst()
            .orElseThrow(
                () -> new IOException(folder + " has no file " + name + " or " + name + ".gz"));
    try (InputStream raw = new BufferedInputStream(Files.newInputStream(file));
        DataInputStream in =
            new DataInputStream(file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw)) {
      if (in.readInt() != UNSIGNED_BYTES + rank) {
        throw new IOException(file + " is not an IDX file of unsigned bytes with rank " + rank);
      }
      long[] dims = new long[rank];
      double size = 1;
      for (int axis = 0; axis < rank; axis++) {
        dims[axis] = Integer.toUnsignedLong(in.readInt());
        size *= (double) dims[axis];
      }
      if (size == 0 || size > MAX_BYTES) {
        throw new IOException(
            file
                + " declares the shape "
                + Arrays.toString(dims)
                + ", expected 1 to "
                + MAX_BYTES
                + " bytes");
      }
      byte[] bytes = new byte[(int) size];
      in.readFully(bytes);
      return new Idx(Shape.of(dims), ByteBuffer.wrap(bytes));
    } catch (EOFException | ZipException e) {
      throw new IOException(file + " is cut short or damaged", e);
    }
  }
}
