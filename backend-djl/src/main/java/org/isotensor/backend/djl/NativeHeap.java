package org.isotensor.backend.djl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Returns to the system what PyTorch has freed and glibc cannot reuse.
 *
 * <p>PyTorch asks for aligned blocks. Before 2.39, glibc cuts each from a slightly larger one and
 * keeps the offcuts in a cache. They stop the block, once freed, from merging with its neighbours,
 * so it is too small for the next request of the same size, and the heap grows by a whole tensor.
 */
final class NativeHeap {
  private static final long STEP_KIBIBYTES = 16 << 10;
  private static final long NANOS_BETWEEN_LOOKS = 10_000_000;
  private static final Pattern DATA_SIZE = Pattern.compile("VmData:\\s*(\\d+)");
  private static final boolean GLIBC = bind();

  private static final AtomicLong nextLook = new AtomicLong(System.nanoTime());
  private static volatile long largestKibibytes;

  private NativeHeap() {}

  /**
   * Trims if the process has outgrown its largest size so far. Work that reuses its memory thus
   * keeps it, and does not pay for new pages.
   */
  static void trimIfGrown() {
    long now = System.nanoTime();
    long due = nextLook.get();
    if (GLIBC && now - due >= 0 && nextLook.compareAndSet(due, now + NANOS_BETWEEN_LOOKS)) {
      long size = dataKibibytes();
      if (size >= largestKibibytes + STEP_KIBIBYTES) {
        largestKibibytes = size;
        malloc_trim(0);
      }
    }
  }

  /** Trims, and forgets the largest size, which later work may never reach again. */
  static void trim() {
    if (GLIBC) {
      largestKibibytes = 0;
      malloc_trim(0);
    }
  }

  /** Unlike resident memory, this size stays the same when trimmed pages are used again. */
  private static long dataKibibytes() {
    try (InputStream in = new FileInputStream("/proc/self/status")) {
      Matcher size = DATA_SIZE.matcher(new String(in.readAllBytes(), ISO_8859_1));
      return size.find() ? Long.parseLong(size.group(1)) : 0;
    } catch (IOException unreadable) {
      return 0; // Releasing a tensor must not fail for this.
    }
  }

  private static boolean bind() {
    try {
      Native.register(NativeHeap.class, Platform.C_LIBRARY_NAME);
      return true;
    } catch (LinkageError notGlibc) {
      return false;
    }
  }

  private static native int malloc_trim(long keepAtTop);
}
