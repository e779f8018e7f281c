package org.isotensor.internal.sampling;

import java.nio.Buffer;
import org.isotensor.internal.generator.Generator;
import org.isotensor.internal.generator.Support;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.shape.ElementType;

/**
 * A random tensor of a narrow dtype, seen in the dtype that it is drawn in. Each tile that is
 * written is limited to the support and then rounded, so no wide copy of the whole ever exists.
 */
public final class Narrowing extends Elements implements Generator.Sink {
  private final Elements rounded;
  private final Support support;

  public Narrowing(Elements narrow, Support support) {
    super(ElementType.computedIn(narrow.dtype()), narrow.size());
    this.rounded = narrow.computed();
    this.support = support;
  }

  @Override
  public void read(int offset, Object to, int at, int count) {
    rounded.read(offset, to, at, count);
  }

  @Override
  public void write(long offset, Buffer tile) {
    write((int) offset, tile.array(), tile.position(), tile.remaining());
  }

  @Override
  public void write(int offset, Object from, int at, int count) {
    Object limited = Scratch.take(dtype(), count);
    if (from instanceof float[] floats) {
      limit(floats, at, (float) support.least(), (float) support.most(), (float[]) limited, count);
    } else {
      limit((int[]) from, at, (int) support.least(), (int) support.most(), (int[]) limited, count);
    }
    rounded.write(offset, limited, 0, count);
    Scratch.give(dtype(), limited);
  }

  private static void limit(float[] from, int at, float least, float most, float[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = Math.min(Math.max(from[at + i], least), most);
    }
  }

  private static void limit(int[] from, int at, int least, int most, int[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = Math.min(Math.max(from[at + i], least), most);
    }
  }
}
