package org.isotensor.weights;

import java.io.IOException;
import java.nio.file.Path;
import org.isotensor.weights.internal.io.Messages;

/**
 * A file cannot be read or written, is corrupt, passes a limit, or lacks what was asked of it. The
 * message is one line that names the file and the cause.
 */
public final class WeightsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  WeightsException(Path file, String problem) {
    super(Messages.oneLine(file + ": " + problem));
  }

  WeightsException(Path file, IOException cause) {
    super(Messages.oneLine(file + ": " + Messages.describe(cause)), cause);
  }
}
