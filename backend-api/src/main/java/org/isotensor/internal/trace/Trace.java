package org.isotensor.internal.trace;

import static org.isotensor.internal.trace.Formula.pick;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.fused.Program;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Step;
import org.isotensor.internal.shape.ElementType;

/**
 * A formula and its program for one signature. Its derivative is another trace, which computes the
 * intermediates again, and has a derivative in turn.
 */
final class Trace {
  private record Gradients(List<Integer> reached, List<Integer> wanted) {}

  private final Tracer tracer;
  private final Formula formula;
  private final Signature signature;
  private final Program program;

  /** The positions of the inputs and of the results that can have gradients. */
  private final Gradients floats;

  private final Map<List<Integer>, Trace> parts = new ConcurrentHashMap<>();
  private final Map<Gradients, Trace> derivatives = new ConcurrentHashMap<>();

  Trace(Tracer tracer, Formula formula, Signature signature) {
    this.tracer = tracer;
    this.formula = formula;
    this.signature = signature;
    this.program = tracer.trace(formula, signature);
    this.floats =
        new Gradients(
            IntStream.range(0, results().size())
                .filter(i -> results().get(i).dtype().isFloat())
                .boxed()
                .toList(),
            program.inputs().stream().filter(i -> signature.tensors().get(i).isFloat()).toList());
  }

  /** Unlike {@code computeIfAbsent}, this holds no lock while the user's function runs. */
  static <K> Trace cached(Map<K, Trace> traces, K key, Supplier<Trace> maker) {
    Trace trace = traces.get(key);
    if (trace == null) {
      trace = maker.get();
      traces.put(key, trace);
    }
    return trace;
  }

  List<Program.Result> results() {
    return program.results();
  }

  /** Returns the trace of the results at these positions. */
  Trace only(List<Integer> results) {
    return cached(parts, results, () -> new Trace(tracer, formula.only(results), signature));
  }

  /**
   * Returns all results in one shape, and states their derivative.
   *
   * @param tensorAt is asked only for the positions that the program reads
   */
  List<Tensor> run(IntFunction<Tensor> tensorAt, Number[] scalars, Shape shape) {
    Core core = tracer.core();
    if (!core.recorders.areListening() || floats.reached.isEmpty() || floats.wanted.isEmpty()) {
      return new FusedLaunch(core, program, shape).run(tensorAt, scalars);
    }
    // Traced first, so that a function which fails there leaves no results behind.
    List<Integer> kept = keptInputs();
    List<Tensor> results = new FusedLaunch(core, program, shape).run(tensorAt, scalars);
    Step step =
        new Step(
            floats.wanted.stream().map(tensorAt::apply).toList(),
            pick(results, floats.reached),
            kept.stream().map(tensorAt::apply).toList(),
            rule(kept, scalars, shape));
    core.recorders.tell(recorder -> recorder.record(step));
    return results;
  }

  /** Returns the positions of the inputs that any gradient is computed from. */
  private List<Integer> keptInputs() {
    int count = signature.tensors().size();
    return derivative(floats).program.inputs().stream().filter(i -> i < count).toList();
  }

  private Step.Selective rule(List<Integer> kept, Number[] scalars, Shape shape) {
    int count = signature.tensors().size();
    return reached ->
        (upstream, saved, needed) ->
            derivative(new Gradients(pick(floats.reached, reached), pick(floats.wanted, needed)))
                .run(
                    i -> i < count ? saved.get(kept.indexOf(i)) : upstream.get(i - count),
                    scalars,
                    shape);
  }

  private Trace derivative(Gradients which) {
    return cached(
        derivatives,
        which,
        () -> {
          List<DType> upstream =
              which.reached.stream()
                  .map(i -> ElementType.computedIn(results().get(i).dtype()))
                  .toList();
          Formula gradients = formula.gradients(which.reached, which.wanted);
          return new Trace(tracer, gradients, signature.followedBy(upstream));
        });
  }
}
