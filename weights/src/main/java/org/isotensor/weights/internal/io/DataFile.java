package org.isotensor.weights.internal.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A regular file as it was when first seen: a later read gets the same file, or an error. */
public final class DataFile implements Closeable {
  private final Path path;
  private final BasicFileAttributes seen;
  private final long size;
  private final @Nullable FileChannel held;

  private DataFile(Path path, BasicFileAttributes seen, long size, @Nullable FileChannel held) {
    this.path = path;
    this.seen = seen;
    this.size = size;
    this.held = held;
  }

  /** Holds the file open, so that it stays readable when a newer one takes its name. */
  public static DataFile open(Path path) throws IOException {
    BasicFileAttributes seen = attributes(path);
    FileChannel channel = FileChannel.open(path);
    try {
      // The channel's own size, since a newer file may have taken the name just now.
      return new DataFile(path, seen, channel.size(), channel);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** Opens the file for each read, since a model may have more files than a process may hold. */
  static DataFile refer(Path path) throws IOException {
    BasicFileAttributes seen = attributes(path);
    return new DataFile(path, seen, seen.size(), null);
  }

  public Path path() {
    return path;
  }

  public long size() {
    return size;
  }

  /** Reads bytes that the caller has checked against a limit. */
  public byte[] read(long position, int length) throws IOException {
    ByteBuffer all = ByteBuffer.allocate(length);
    range(position, length).streamTo(all::put);
    return all.array();
  }

  /** Returns up to {@code length} bytes from the start. */
  public byte[] head(int length) throws IOException {
    return read(0, (int) Math.min(length, size()));
  }

  public ByteSource range(long position, long length) {
    return sink -> {
      if (held != null) {
        stream(held, position, length, sink);
      } else {
        try (FileChannel channel = reopen()) {
          stream(channel, position, length, sink);
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    if (held != null) {
      held.close();
    }
  }

  private FileChannel reopen() throws IOException {
    BasicFileAttributes now = attributes(path);
    if (!Objects.equals(now.fileKey(), seen.fileKey())
        || now.size() != seen.size()
        || !now.lastModifiedTime().equals(seen.lastModifiedTime())) {
      throw new FormatException(path.getFileName() + " has changed since it was opened");
    }
    return FileChannel.open(path);
  }

  /** Never reads on the calling thread, whose interrupt would close the channel for all others. */
  private static void stream(FileChannel channel, long position, long length, ByteSource.Sink sink)
      throws IOException {
    ReadAhead.stream(
        length,
        (offset, target) -> {
          while (target.hasRemaining()) {
            if (channel.read(target, position + offset + target.position()) < 0) {
              throw FormatException.truncated("the data", position + length, channel.size());
            }
          }
        },
        sink);
  }

  private static BasicFileAttributes attributes(Path path) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (attributes.isDirectory()) {
      throw new FormatException(
          "a directory, not a file"
              + (Files.exists(path.resolve("saved_model.pb"))
                  ? "; it holds a TensorFlow SavedModel, which must be frozen to a GraphDef first"
                  : "; name the model file or the shard index in it"));
    }
    if (!attributes.isRegularFile()) {
      throw new FormatException("a pipe or device, not a regular file");
    }
    return attributes;
  }
}
