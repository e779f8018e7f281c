package org.isotensor.weights.application;

import java.nio.file.Path;
import java.util.Arrays;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.weights.Weights;

/** Prints the tensor 'w' of each file. Its package is not the module's, so it can run beside it. */
public final class Application {
  private Application() {}

  public static void main(String[] files) {
    try (Backend k = Backends.open("java")) {
      for (String file : files) {
        try (Weights weights = Weights.open(Path.of(file))) {
          System.out.println(Arrays.toString(weights.load("w", k).toFloatArray()));
        }
      }
    }
  }
}
