package consumer;

import java.util.Arrays;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;

/**
 * Runs the README's example. The arguments are either {@code runs} and the engines that
 * must work, or {@code fails} and the words that the error must contain.
 */
public final class Consumer {
  /** From TensorFlow's {@code stateless_uniform([3], [42, 0])}. */
  private static final float[] SEED_42 = {0.28243315f, 0.4984169f, 0.7154585f};

  private Consumer() {}

  public static void main(String[] args) {
    List<String> words = List.of(args).subList(1, args.length);
    if (args[0].equals("fails")) {
      failsWith(words);
    } else if (words.size() == 1) {
      runsOn(words.get(0));
    } else {
      if (!words.contains("java")) {
        failsWith(words);
      }
      for (String engine : words) {
        System.setProperty("isotensor.backend", engine);
        runsOn(engine);
      }
    }
  }

  private static void readme() {
    Example.main(new String[0]);
  }

  private static void runsOn(String engine) {
    readme();
    try (Backend k = Backends.open()) {
      require(k.name().equals(engine), "opened " + k.name() + ", expected " + engine);
      Tensor uniform = k.randomUniform(Shape.of(3), 0, 1, Seed.of(42));
      float[] values = uniform.add(uniform).mul(0.5).toFloatArray();
      require(Arrays.equals(values, SEED_42), engine + " gave " + Arrays.toString(values));
    }
    System.out.println("ran on " + engine);
  }

  private static void failsWith(List<String> words) {
    try {
      readme();
    } catch (BackendException e) {
      System.out.println("refused: " + e.getMessage());
      require(words.stream().allMatch(e.getMessage()::contains), "expected the words " + words);
      return;
    }
    throw new AssertionError("it ran, expected an error with the words " + words);
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new AssertionError(message);
    }
  }
}
