package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.jspecify.annotations.Nullable;

/** One thread's reader of a seed's numbered streams, at the elements of a region that has some. */
public final class Streams {
  private static final Distribution UNIFORM = Distribution.uniform(0, 1);

  /** Adding -0 changes no value, not even a -0. */
  private static final Distribution NORMAL = Distribution.normal(-0.0, 1);

  private final Philox philox;
  private final Runs runs;
  private final DType dtype;
  private @Nullable Tiler words;
  private @Nullable Tiler halves;
  private @Nullable Tiler uniforms;
  private @Nullable Tiler openUniforms;
  private @Nullable Tiler exponentials;
  private @Nullable Tiler normals;

  /** Uniform and normal values have this dtype. */
  public Streams(Seed seed, Shape whole, Region region, DType dtype) {
    this.philox = new Philox(seed);
    this.runs = new Runs(whole, region);
    this.dtype = dtype;
  }

  /** Reads the word of each element. */
  public void words(int stream, Sites sites, int[] to) {
    if (words == null) {
      words = new Tiler(4, Streams::wordDecoder, runs);
    }
    copy(words, stream, sites, to);
  }

  /** Returns the word of the element at a row-major offset in the region. */
  public int word(int stream, int offset) {
    return philox.stream(stream).word(runs.index(offset));
  }

  /** Reads the half of a word that belongs to each element. */
  public void halves(int stream, Sites tile, char[] to) {
    if (halves == null) {
      halves = new Tiler(8, Streams::halfDecoder, runs);
    }
    copy(halves, stream, tile, to);
  }

  /** As {@link #word}, for a half. */
  public char half(int stream, int offset) {
    long index = runs.index(offset);
    return (char)
        (philox.stream(stream).word(index >>> 1) >>> (Character.SIZE * (int) (index & 1)));
  }

  /** Reads values from 0 to below 1 into a column. */
  public Column uniforms(int stream, Sites sites, Column to) {
    if (uniforms == null) {
      uniforms = new Tiler(UNIFORM, dtype, runs);
    }
    return read(uniforms, stream, sites, to);
  }

  /** As {@link #uniforms}, half a step higher, so that neither 0 nor 1 occurs. */
  public Column openUniforms(int stream, Sites sites, Column to) {
    if (StreamDTypes.isSingle(dtype)) {
      return uniforms(stream, sites, to).add(to.halfStep());
    }
    if (openUniforms == null) {
      openUniforms = new Tiler(2, Open64::uniforms, runs);
    }
    return read(openUniforms, stream, sites, to);
  }

  /** Reads the negated logarithms of {@link #openUniforms}. */
  public Column exponentials(int stream, Sites sites, Column to) {
    if (exponentials == null) {
      exponentials =
          StreamDTypes.isSingle(dtype)
              ? new Tiler(4, Exponential32::new, runs)
              : new Tiler(2, Open64::exponentials, runs);
    }
    return read(exponentials, stream, sites, to);
  }

  /** Reads standard normal values into a column. */
  public Column normals(int stream, Sites sites, Column to) {
    if (normals == null) {
      normals = new Tiler(NORMAL, dtype, runs);
    }
    return read(normals, stream, sites, to);
  }

  private Column read(Tiler tiler, int stream, Sites sites, Column to) {
    copy(tiler, stream, sites, to.array());
    return to.resize(sites.count());
  }

  private void copy(Tiler tiler, int stream, Sites sites, Object to) {
    int offset = sites.offset();
    int[] positions = sites.positions();
    if (positions == null) {
      tiler.write(philox.stream(stream), offset, offset + sites.count(), new Into(to), 0);
    } else {
      tiler.pick(philox.stream(stream), offset, positions, sites.count(), to);
    }
  }

  private static WordDecoder wordDecoder(int capacity) {
    IntBuffer tile = IntBuffer.allocate(4 * capacity);
    return blocks -> {
      blocks.interleave(tile.array());
      return tile;
    };
  }

  private static WordDecoder halfDecoder(int capacity) {
    CharBuffer tile = CharBuffer.allocate(8 * capacity);
    return blocks -> {
      blocks.interleave(tile.array());
      return tile;
    };
  }

  private record Into(Object array) implements Generator.Sink {
    @Override
    public void write(long offset, Buffer tile) {
      System.arraycopy(tile.array(), 0, array, (int) offset, tile.remaining());
    }
  }
}
