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
    Path behindLinks = Links.last(path);
    boolean replacing = Files.exists(behindLinks);
    if (replacing && !Files.isRegularFile(behindLinks)) {
      throw new FormatException("it is a directory or device, not a regular file");
    }
    Path target = replacing ? behindLinks.toRealPath() : behindLinks;
    Path folder = requireNonNull(target.getParent()).toRealPath();
    // A hash, since the target's name may already be as long as a name can be.
    String prefix = String.format(".%08x-", String.valueOf(target.getFileName()).hashCode());
    deleteAbandoned(folder, prefix);

    boolean written;
    do {
      written = writeThrough(folder.resolve(prefix + UUID.randomUUID() + SUFFIX), target, content);
    } while (!written);
    sync(folder);
  }

  /** Returns false if another process deleted the new file in the moment before we locked it. */
  private static boolean writeThrough(Path temporary, Path target, ByteSource content)
      throws IOException {
    IN_PROGRESS.add(temporary);
    try (Closeable cleanUp = () -> Files.deleteIfExists(temporary);
        FileChannel channel =
            FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      if (!claim(channel) || Files.notExists(temporary)) {
        return false;
      }
      if (Files.exists(target)) {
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
      return true;
    } finally {
      IN_PROGRESS.remove(temporary);
    }
  }

  /** Locks a file as that of a live save. Returns false if someone is about to delete it. */
  private static boolean claim(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException e) {
      return true; // Some network file systems have no locks; nothing is tidied up there.
    }
  }

  /** Deletes what killed saves of this target left. */
  private static void deleteAbandoned(Path folder, String prefix) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, prefix + "*" + SUFFIX)) {
      for (Path file : files) {
        if (!IN_PROGRESS.contains(file) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          deleteUnlessLocked(file);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // Tidying up must not stop a save; the next one tries again.
    }
  }

  private static void deleteUnlessLocked(Path file) {
    // A shared lock needs no right to write, which the file lacks if its target is read-only.
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.tryLock(0, Long.MAX_VALUE, /* shared= */ true) != null) {
        Files.delete(file);
      }
    } catch (IOException | OverlappingFileLockException e) {
      // It is in use, gone already, or another user's.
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
