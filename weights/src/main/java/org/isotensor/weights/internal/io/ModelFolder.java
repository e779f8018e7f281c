package org.isotensor.weights.internal.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** The only places from which a model may name other files. */
public final class ModelFolder {
  private static final Pattern ROOTED = Pattern.compile("/|[A-Za-z]:");
  private static final String HUB_BLOBS = "blobs";
  private static final String HUB_MARKER = ".huggingface-shared-blobs";

  /** Where a name is looked up: the model's folder and, if it is a link, that of each target. */
  private final List<Path> own = new ArrayList<>();

  /** Where a link may lead. */
  private final List<Path> allowed = new ArrayList<>();

  public ModelFolder(Path model, List<Path> trusted) throws IOException {
    for (Path step : Links.chain(model)) {
      Path folder = parent(step).toRealPath();
      own.add(folder);
      allowed.add(folder);
      sharedHubBlobs(folder).ifPresent(allowed::add);
    }
    for (Path folder : trusted) {
      try {
        allowed.add(folder.toRealPath());
      } catch (IOException e) {
        throw FormatException.in("trusted folder " + Messages.quote(folder.toString()), e);
      }
    }
  }

  public DataFile file(String location) throws IOException {
    // The same rules on every system, so that a model is safe on all of them or on none.
    String relative = location.replace('\\', '/');
    if (ROOTED.matcher(relative).lookingAt() || ("/" + relative + "/").contains("/../")) {
      throw new FormatException(
          "an absolute path or one with '..' could lead outside the model's folder");
    }
    try {
      List<Path> candidates = own.stream().map(folder -> folder.resolve(relative)).toList();
      Path real =
          candidates.stream()
              .filter(Files::exists)
              .findFirst()
              .orElse(candidates.get(0))
              .toRealPath();
      if (allowed.stream().noneMatch(real::startsWith)) {
        throw new FormatException(
            "a symbolic link that leads outside the model's folder, into "
                + Messages.quote(parent(real).toString())
                + "; if you trust that folder, name it with ReadOptions.withTrustedFolder");
      }
      return DataFile.refer(real);
    } catch (InvalidPathException e) {
      throw new FormatException("not a valid file name: " + e.getReason(), e);
    }
  }

  /**
   * In a Hugging Face cache, the files in {@code CACHE/MODEL/blobs} may be links into {@code
   * CACHE/blobs}, which all models share and which holds a marker.
   */
  private static Optional<Path> sharedHubBlobs(Path folder) {
    Path shared = parent(folder).resolveSibling(HUB_BLOBS);
    return folder.endsWith(HUB_BLOBS) && Files.isRegularFile(shared.resolve(HUB_MARKER))
        ? Optional.of(shared)
        : Optional.empty();
  }

  private static Path parent(Path absolute) {
    return Objects.requireNonNullElse(absolute.getParent(), absolute);
  }
}
