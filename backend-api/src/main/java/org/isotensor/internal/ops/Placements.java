package org.isotensor.internal.ops;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.isotensor.DType;
import org.isotensor.Placement;
import org.isotensor.Shape;
import org.isotensor.internal.runtime.BeyondLimitException;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.CoreScope;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.transfer.Constants;

/** Finds where each operation runs, by running the sample of its definition. */
public final class Placements {
  private static final String OP = "placements";
  private static final Shape SAMPLE = Shape.of(2, 2, 2, 2);

  private Placements() {}

  /** Probes the definitions of every family that a class of tensors implements. */
  public static Map<String, Map<DType, Placement>> find(Core core, Class<? extends Value> tensors) {
    core.memory.checkOpen(OP);
    Map<String, Map<DType, Placement>> found = new TreeMap<>();
    for (Field field : tensors.getFields()) {
      if (Definition.class.isAssignableFrom(field.getType())) {
        Operation operation = definitionIn(field).operation();
        Map<DType, Placement> byDType = new EnumMap<>(DType.class);
        // Narrow dtypes that are computed in the same one take the same route.
        Map<DType, Optional<Placement>> byWideDType = new EnumMap<>(DType.class);
        for (DType dtype : core.capabilities.dtypes()) {
          if (operation.kernelTakes().contains(dtype)) {
            DType wide = ElementType.computedIn(dtype);
            Optional<Placement> probed =
                wide == dtype
                    ? probe(core, operation, dtype)
                    : byWideDType.computeIfAbsent(wide, unused -> probe(core, operation, dtype));
            probed.ifPresent(where -> byDType.put(dtype, where));
          }
        }
        if (!byDType.isEmpty()) {
          found.put(operation.name(), Collections.unmodifiableMap(byDType));
        }
      }
    }
    return Collections.unmodifiableMap(found);
  }

  private static Optional<Placement> probe(Core core, Operation operation, DType dtype) {
    try (CoreScope unused = CoreScope.inside(core, OP)) {
      Value ones = Constants.constant(core, OP, 1L, dtype, SAMPLE);

      Value sample = operation.kernelTakes() == DTypeSet.ANY ? ones : Narrow.widen(OP, ones);
      Value result = Value.of(operation.sample().apply(sample));
      Views.settle(result, OP);
      return result.placement();
    } catch (BeyondLimitException needsAnotherDType) {
      return Optional.empty();
    }
  }

  private static Definition definitionIn(Field constant) {
    try {
      return (Definition) constant.get(null);
    } catch (IllegalAccessException e) {
      throw new LinkageError(constant + " is not public", e);
    }
  }
}
