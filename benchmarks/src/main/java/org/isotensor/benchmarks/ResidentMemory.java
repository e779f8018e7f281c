package org.isotensor.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** This process's resident memory, as Linux reports it. */
final class ResidentMemory {
  private static final Path STATUS = Path.of("/proc/self/status");

  private ResidentMemory() {}

  static long mebibytes() {
    return read("VmRSS:");
  }

  static long peakMebibytes() {
    return read("VmHWM:");
  }

  /** Returns the part that is mapped from files, such as the code of an engine. */
  static long fileMebibytes() {
    return read("RssFile:");
  }

  private static long read(String field) {
    try (Stream<String> lines = Files.lines(STATUS)) {
      String kibibytes = lines.filter(line -> line.startsWith(field)).findFirst().orElseThrow();
      return Long.parseLong(kibibytes.replaceAll("\\D", "")) >> 10;
    } catch (IOException e) {
      throw new UncheckedIOException(
          "resident memory is read from " + STATUS + ", which needs Linux", e);
    }
  }
}
