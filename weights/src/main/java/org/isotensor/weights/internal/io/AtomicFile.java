package org.isotensor.weights.internal.io;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Replaces a file whole or not at all, through a synced temporary file beside it. */
public final class AtomicFile {
  private static final String SUFFIX = ".isotensor-tmp";

  /** Probing a file that this process has locked would, on POSIX, drop the lock. */
  private static final Set<Path> IN_PROGRESS = ConcurrentHashMap.newKeySet();

  private AtomicFile() {}

  public static void write(Path path, ByteSource content) throws IOException {
    boolean replacing = Files.exists(path);
    if (replacing && !Files.isRegularFile(path)) {
      throw new FormatException("it is a directory or device, not a regular file");
    }
    Path target = replacing ? path.toRealPath() : path.toAbsolutePath();
    Path folder = requireNonNull(target.getParent()).toRealPath();
    // A hash, since the target's name may already be as long as a name can be.
    String prefix = String.format(".%08x-", String.valueOf(target.getFileName()).hashCode());
    deleteAbandoned(folder, prefix);

    Path temporary = folder.resolve(prefix + UUID.randomUUID() + SUFFIX);
    IN_PROGRESS.add(temporary);
    try (Closeable cleanUp = () -> Files.deleteIfExists(temporary);
        FileChannel channel =
            FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      tryLock(channel);
      if (replacing) {
        copyPermissions(target, temporary);
      }
      content.streamTo(
          piece -> {
            while (piece.hasRemaining()) {
              channel.write(piece);
            }
          });
      channel.force(true);
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      IN_PROGRESS.remove(temporary);
    }
    sync(folder);
  }

  /**
   * Deletes what killed saves of this target left. A live save holds a lock from its first byte.
   */
  private static void deleteAbandoned(Path folder, String prefix) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, prefix + "*" + SUFFIX)) {
      for (Path file : files) {
        if (!IN_PROGRESS.contains(file) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (channel.size() > 0 && tryLock(channel)) {
              Files.delete(file);
            }
          }
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // Tidying up must not stop a save; the next one tries again.
    }
  }

  private static boolean tryLock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (IOException | OverlappingFileLockException e) {
      return false; // Some network file systems have no locks; nothing is tidied up there.
    }
  }

  private static void copyPermissions(Path from, Path to) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(from, PosixFileAttributeView.class);
    if (view != null
        && !view.readAttributes().permissions().equals(Files.getPosixFilePermissions(to))) {
      Files.setPosixFilePermissions(to, view.readAttributes().permissions());
    }
  }

  /** Makes the new name durable. */
  private static void sync(Path folder) throws IOException {
    FileChannel channel;
    try {
      channel = FileChannel.open(folder);
    } catch (IOException e) {
      return; // Windows cannot open a folder.
    }
    try (channel) {
      channel.force(true);
    }
  }
}
