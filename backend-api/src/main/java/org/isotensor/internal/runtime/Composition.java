package org.isotensor.internal.runtime;

import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.isotensor.MemoryLimitException;
import org.isotensor.Tensor;

/**
 * Runs several operations as one. Only the results, which must be new tensors, outlive it, and a
 * step that meets a limit is reported under the name of the operation that the user called.
 */
public final class Composition {
  private static final String IN_A_STEP = "in one of its steps, ";
  private static final Pattern NAME = Pattern.compile("^\\w+: (" + IN_A_STEP + ")?");

  private Composition() {}

  /** Tapes record the steps, whose derivatives make up that of the whole. */
  public static Value of(Core core, String op, Supplier<Tensor> steps) {
    return Value.of(ofSeveral(core, op, () -> List.of(steps.get())).get(0));
  }

  /** No open tape records the steps, so the caller can state a derivative of its own. */
  public static Value unrecorded(Core core, String op, Supplier<Tensor> steps) {
    return core.recorders.paused(() -> of(core, op, steps));
  }

  /** As {@link #of}, for any number of results. */
  public static List<Tensor> ofSeveral(
      Core core, String op, Supplier<List<? extends Tensor>> steps) {
    try (CoreScope scope = CoreScope.inside(core, op)) {
      List<Tensor> results = List.copyOf(steps.get());
      results.forEach(scope::keepResult);
      return results;
    } catch (MemoryLimitException e) {
      throw isFrom(op, e) ? e : new MemoryLimitException(renamed(op, e), e);
    } catch (BeyondLimitException e) {
      throw isFrom(op, e) ? e : new BeyondLimitException(renamed(op, e), e);
    }
  }

  private static boolean isFrom(String op, RuntimeException refusal) {
    return String.valueOf(refusal.getMessage()).startsWith(op + ": ");
  }

  private static String renamed(String op, RuntimeException refusal) {
    return op
        + ": "
        + IN_A_STEP
        + NAME.matcher(String.valueOf(refusal.getMessage())).replaceFirst("");
  }
}
