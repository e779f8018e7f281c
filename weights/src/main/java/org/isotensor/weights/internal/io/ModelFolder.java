package org.isotensor.weights.internal.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;

/** The only place from which a model may name other files. */
public final class ModelFolder {
  private static final Pattern ROOTED = Pattern.compile("/|[A-Za-z]:");

  private final Path folder;
  private final Path home;

  /** If the model is itself a link, as in a download cache, its target's folder counts too. */
  public ModelFolder(Path model) throws IOException {
    folder = parent(model.toAbsolutePath()).toRealPath();
    home = Files.exists(model) ? parent(model.toRealPath()) : folder;
  }

  public DataFile file(String location) throws IOException {
    // The same rules on every system, so that a model is safe on all of them or on none.
    String relative = location.replace('\\', '/');
    if (ROOTED.matcher(relative).lookingAt() || ("/" + relative + "/").contains("/../")) {
      throw new FormatException(
          "an absolute path or one with '..' could lead outside the model's folder");
    }
    try {
      Path named = folder.resolve(relative);
      Path real = (Files.exists(named) ? named : home.resolve(relative)).toRealPath();
      if (!real.startsWith(folder) && !real.startsWith(home)) {
        throw new FormatException("a symbolic link that leads outside the model's folder");
      }
      return DataFile.refer(real);
    } catch (InvalidPathException e) {
      throw new FormatException("not a valid file name: " + e.getReason(), e);
    }
  }

  private static Path parent(Path absolute) {
    return Objects.requireNonNullElse(absolute.getParent(), absolute);
  }
}
