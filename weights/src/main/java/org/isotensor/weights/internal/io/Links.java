package org.isotensor.weights.internal.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Follows symbolic links one at a time, which also works where the last leads to no file. */
final class Links {
  /** As many as Linux follows. */
  private static final int MOST = 40;

  private Links() {}

  /** Returns the path and each that it leads to, in order and absolute. */
  static List<Path> chain(Path path) throws IOException {
    Path current = path.toAbsolutePath();
    List<Path> chain = new ArrayList<>(List.of(current));
    while (Files.isSymbolicLink(current)) {
      if (chain.size() > MOST) {
        throw new FormatException("its symbolic links form a loop");
      }
      current = current.resolveSibling(Files.readSymbolicLink(current));
      chain.add(current);
    }
    return chain;
  }

  static Path last(Path path) throws IOException {
    List<Path> chain = chain(path);
    return chain.get(chain.size() - 1);
  }
}
