package org.isotensor.cli;

import java.io.IOException;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;

/** Engines for the tool to find through {@code --classpath}, and to catch. */
public final class FaultyProviders {
  static final String MARKUP = "<script>alert(\"a & b\")</script>";

  private FaultyProviders() {}

  /** Makes {@code directory} a class path entry that offers this provider. */
  static Path offer(Class<?> provider, Path directory) throws IOException {
    Path services = Files.createDirectories(directory.resolve("META-INF/services"));
    Files.writeString(services.resolve(BackendProvider.class.getName()), provider.getName());
    return directory;
  }

  /** A correct float32 engine named {@code extra}, which is its own provider. */
  public static class Correct implements BackendProvider, Engine<float[]> {
    @Override
    public String name() {
      return "extra";
    }

    @Override
    public int spiVersion() {
      return SPI_VERSION;
    }

    @Override
    public Engine<?> create(BackendOptions options) {
      return this;
    }

    @Override
    public Capabilities capabilities() {
      return Capabilities.of(Set.of(DType.FLOAT32), Shape.MAX_RANK);
    }

    @Override
    public float[] allocate(DType dtype, Shape shape) {
      return new float[(int) shape.size()];
    }

    @Override
    public void write(float[] handle, long offset, Buffer source) {
      ((FloatBuffer) source).get(handle, (int) offset, source.remaining());
    }

    @Override
    public void read(float[] handle, long offset, Buffer target) {
      ((FloatBuffer) target).put(handle, (int) offset, target.remaining());
    }

    @Override
    public void release(float[] handle) {
      Arrays.fill(handle, Float.NaN);
    }

    @Override
    public void close() {}
  }

  /** Changes the lowest bit of one element of large tensors. */
  public static final class OneBitOff extends Correct {
    static final int INDEX = 70_000;

    @Override
    public void read(float[] handle, long offset, Buffer target) {
      float[] changed = handle.clone();
      if (changed.length > INDEX) {
        changed[INDEX] = Math.nextUp(changed[INDEX]);
      }
      super.read(changed, offset, target);
    }
  }

  /** Reads each element with the wrong sign. */
  public static final class Negated extends Correct {
    @Override
    public void read(float[] handle, long offset, Buffer target) {
      for (int i = (int) offset; target.hasRemaining(); i++) {
        ((FloatBuffer) target).put(-handle[i]);
      }
    }
  }

  /** Has an {@code exp} that is 4 ulp off, which is allowed, and a {@code sinh} 12 off. */
  public static final class Inaccurate extends Correct {
    @Override
    public float[] unary(UnaryOp op, Operand<float[]> x) {
      if (op != UnaryOp.EXP && op != UnaryOp.SINH) {
        return null;
      }
      float[] y = x.handle().clone();
      for (int i = 0; i < y.length; i++) {
        y[i] = (float) (op == UnaryOp.EXP ? Math.exp(y[i]) : Math.sinh(y[i]));
      }
      y[0] += (op == UnaryOp.EXP ? 4 : 12) * Math.ulp(y[0]);
      return y;
    }
  }

  /** Declares a square root to have the bits of the arithmetic, though it is 1 ulp off. */
  public static final class Boastful extends Correct {
    @Override
    public Kernels<float[]> reproducibleKernels() {
      return new Kernels<>() {
        @Override
        public float[] unary(UnaryOp op, Operand<float[]> x) {
          if (op != UnaryOp.SQRT) {
            return null;
          }
          float[] y = x.handle().clone();
          for (int i = 0; i < y.length; i++) {
            y[i] = Math.nextUp((float) Math.sqrt(y[i]));
          }
          return y;
        }
      };
    }
  }

  /** Fails every read, and puts markup and control characters wherever it can. */
  public static final class Unreadable extends Correct {
    @Override
    public String engineVersion() {
      return MARKUP;
    }

    @Override
    public void read(float[] handle, long offset, Buffer target) {
      throw new IllegalStateException(MARKUP + "\0\033[2J");
    }
  }

  /** Does not start. */
  public static final class Unloadable extends Correct {
    @Override
    public Engine<?> create(BackendOptions options) {
      throw new BackendException("libextra is missing:\n  add extra-native");
    }
  }
}
