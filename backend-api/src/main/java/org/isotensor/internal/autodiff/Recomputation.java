package org.isotensor.internal.autodiff;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.GradientSource;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Recorders;
import org.isotensor.internal.runtime.Step;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Records a user's function as one step that saves only what went in. The step's rule runs the
 * function again under a tape of its own.
 */
public final class Recomputation {
  private static final String OP = "recompute";

  // One for each backend, since several can be open on a thread; an entry is null when unused.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<@Nullable Surroundings> surroundings = new ThreadLocal<>();

  /** Returns the surroundings of whatever this thread is running. */
  public Surroundings surroundings() {
    return Objects.requireNonNullElse(surroundings.get(), Surroundings.PRESENT);
  }

  public Tensor apply(Core core, List<Tensor> tensors, Function<List<Tensor>, Tensor> function) {
    List<Value> inputs = core.ownAll(OP, "inputs", "an input", tensors);
    Checks.notNull(OP, "function", function);
    if (!core.recorders.areListening()) {
      return call(core, surroundings(), function, inputs);
    }
    Dependencies dependencies = new Dependencies();
    try (Journal journal = new Journal(surroundings())) {
      Value output =
          core.recorders.paused(
              () -> {
                try (Recorders.Entry unused = core.recorders.open(dependencies)) {
                  return call(core, journal, function, inputs);
                }
              });
      // One read of each variable stands for all: its gradient goes to the variable in any case.
      Map<Variable, Tensor> reads = new LinkedHashMap<>();
      for (int i = 0; i < journal.variables().size(); i++) {
        reads.putIfAbsent(journal.variables().get(i), journal.values().get(i));
      }
      reads.forEach((variable, read) -> core.recorders.tell(tape -> tape.noteRead(variable, read)));
      List<GradientSource> sources = join(dependencies.outside(), reads.keySet());
      Step step =
          new Step(
              join(dependencies.outside(), reads.values()),
              List.of(output),
              join(inputs, journal.values()),
              rule(core, function, inputs.size(), output.dtype(), journal, sources));
      core.recorders.tell(recorder -> recorder.record(step));
      return output;
    }
  }

  private Step.Rule rule(
      Core core,
      Function<List<Tensor>, Tensor> function,
      int inputs,
      DType dtype,
      Journal journal,
      List<GradientSource> sources) {
    return (gradients, saved, needed) -> {
      try (CoreTape tape = new CoreTape(core)) {
        List<Node> wanted = needed.stream().map(sources::get).map(tape::follow).toList();
        Surroundings replay = journal.replay(saved.subList(inputs, saved.size()));
        Value again = call(core, replay, function, saved.subList(0, inputs));
        Tensor gradient = gradients.get(0);
        if (again.dtype() != dtype || !again.shape().equals(gradient.shape())) {
          throw new IllegalStateException(
              "%s: the function gave %s %s on its first call and %s %s on a later one"
                  .formatted(OP, dtype, gradient.shape(), again.dtype(), again.shape()));
        }
        return tape.differentiate(OP, List.of(again), wanted, gradients);
      }
    };
  }

  private Value call(
      Core core,
      Surroundings given,
      Function<List<Tensor>, Tensor> function,
      List<? extends Tensor> inputs) {
    Surroundings before = surroundings.get();
    surroundings.set(given);
    try {
      return Composition.of(
          core,
          OP,
          () -> {
            Value result =
                core.own(
                    OP, "the result of function", function.apply(CustomGradient.lend(OP, inputs)));
            return result.view(OP, result.shape());
          });
    } finally {
      surroundings.set(before);
    }
  }

  private static <T> List<T> join(Collection<? extends T> first, Collection<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }
}
