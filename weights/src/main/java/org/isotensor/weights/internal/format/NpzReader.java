package org.isotensor.weights.internal.format;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.Chunk;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Limits;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.model.Contents;
import org.isotensor.weights.internal.model.StoredTensor;

/** Reads NumPy's .npz, a ZIP archive of .npy files. Nothing is extracted to disk. */
public final class NpzReader {
  private static final String SUFFIX = ".npy";

  /** Deflate cannot compress better than this. */
  private static final int BEST_RATIO = 1032;

  private NpzReader() {}

  public static Contents read(DataFile file) throws IOException {
    ZipFile zip = open(file);
    boolean done = false;
    try {
      Contents contents = list(zip, file.size());
      contents.own(zip);
      done = true;
      return contents;
    } catch (IllegalArgumentException e) {
      throw new FormatException("corrupt ZIP archive: a name or comment is not valid UTF-8", e);
    } finally {
      if (!done) {
        zip.close();
      }
    }
  }

  private static ZipFile open(DataFile file) throws IOException {
    try {
      return new ZipFile(file.path().toFile());
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new FormatException("truncated or corrupt ZIP archive: " + e.getMessage(), e);
    } catch (UnsupportedOperationException e) {
      throw new FormatException("a .npz must be on the default file system; copy it there", e);
    }
  }

  private static Contents list(ZipFile zip, long fileSize) throws IOException {
    List<? extends ZipEntry> entries = Collections.list(zip.entries());
    if (entries.stream().anyMatch(entry -> entry.getName().endsWith(".pkl"))) {
      throw new FormatException(Sniffer.PICKLE);
    }
    // Repacking on macOS adds a shadow of each file.
    List<? extends ZipEntry> arrays =
        entries.stream()
            .filter(
                entry ->
                    entry.getName().endsWith(SUFFIX) && !entry.getName().startsWith("__MACOSX/"))
            .toList();
    if (arrays.isEmpty() && !entries.isEmpty()) {
      throw new FormatException(
          "a ZIP archive without .npy arrays; it holds "
              + Messages.names(entries.stream().map(ZipEntry::getName).toList()));
    }
    Contents contents = new Contents();
    long room = fileSize;
    for (ZipEntry entry : arrays) {
      // Entries that share their bytes are how an archive multiplies its size.
      if (entry.getCompressedSize() < 0 || entry.getCompressedSize() > room) {
        throw new FormatException(
            "corrupt ZIP archive: its entries overlap, or declare more bytes than the file's "
                + fileSize);
      }
      room -= entry.getCompressedSize();
      String name = entry.getName();
      contents.add(name.substring(0, name.length() - SUFFIX.length()), () -> describe(zip, entry));
    }
    return contents;
  }

  private static StoredTensor describe(ZipFile zip, ZipEntry entry) throws IOException {
    long stored = entry.getCompressedSize();
    Limits.check(
        "the declared size of " + stored + " compressed bytes",
        entry.getSize(),
        stored * BEST_RATIO);
    NpyHeader header;
    try (InputStream input = zip.getInputStream(entry)) {
      header = NpyHeader.read(input);
    }
    long length = entry.getSize() - header.length();
    return NpyFile.describe(
        header, length, stored, sink -> stream(zip, entry, header.length(), sink));
  }

  private static void stream(ZipFile zip, ZipEntry entry, int headerLength, ByteSource.Sink sink)
      throws IOException {
    try (CheckedInputStream input =
        new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      input.skipNBytes(headerLength);
      long length = entry.getSize() - headerLength;
      byte[] bytes = new byte[(int) Math.min(length, Chunk.BYTES)];
      ByteSource.of(
              length,
              (offset, target) -> {
                int count = input.readNBytes(bytes, 0, target.remaining());
                if (count < target.remaining()) {
                  throw FormatException.truncated("the array", length, offset + count);
                }
                target.put(bytes, 0, count);
              })
          .streamTo(sink);
      if (input.read() >= 0 || input.getChecksum().getValue() != entry.getCrc()) {
        throw new FormatException("corrupt ZIP entry: its size or CRC-32 is not the one declared");
      }
    }
  }
}
