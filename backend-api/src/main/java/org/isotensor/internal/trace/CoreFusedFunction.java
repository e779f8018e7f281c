package org.isotensor.internal.trace;

import static org.isotensor.internal.trace.Tracer.OP;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.isotensor.DType;
import org.isotensor.FusedFunction;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.fused.Program;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Shapes;

/** A fused function: it checks a user's call, and runs the trace for its signature. */
public final class CoreFusedFunction implements FusedFunction {
  private final Core core;
  private final Tracer tracer;
  private final BiFunction<List<Tensor>, List<Tensor>, List<Tensor>> function;
  private final Map<Signature, Trace> traces = new ConcurrentHashMap<>();

  public CoreFusedFunction(
      Core core,
      Value.Factory values,
      BiFunction<List<Tensor>, List<Tensor>, List<Tensor>> function) {
    core.memory.checkOpen(OP);
    this.core = core;
    this.tracer = new Tracer(core, values);
    this.function = Checks.notNull(OP, "function", function);
  }

  @Override
  public List<Tensor> apply(List<Tensor> given, double... numbers) {
    core.memory.checkOpen(OP);
    Tensor[] tensors = Checks.notNull(OP, "tensors", given).toArray(Tensor[]::new);
    Checks.atLeast(OP, "the number of tensors", tensors.length, 1);
    Checks.notNull(OP, "scalars", numbers);
    if (tensors[0] instanceof Core.StandIn) {
      return inline(List.of(tensors), numbers);
    }
    DType[] dtypes = new DType[tensors.length];
    Arrays.setAll(dtypes, i -> core.own(OP, "a tensor", tensors[i]).dtype());
    Signature signature = new Signature(List.of(dtypes), numbers.length);
    ElementType type = ElementType.of(signature.scalarDType());
    Number[] scalars = new Number[numbers.length];
    Arrays.setAll(scalars, i -> type.element(OP, numbers[i]));
    Trace trace =
        Trace.cached(
            traces, signature, () -> new Trace(tracer, StandIns.formulaOf(function), signature));
    return run(trace, tensors, scalars);
  }

  /** Becomes part of another fused function, which is being traced. */
  private List<Tensor> inline(List<Tensor> tensors, double[] numbers) {
    Signature signature = new Signature(tensors.stream().map(Tensor::dtype).toList(), 0);
    Tensor leader = tensors.get(signature.leader());
    return function.apply(tensors, Arrays.stream(numbers).mapToObj(leader::scalarLike).toList());
  }

  private List<Tensor> run(Trace trace, Tensor[] tensors, Number[] scalars) {
    Shape[] shapes = new Shape[trace.results().size()];
    boolean areAlike = true;
    for (int i = 0; i < shapes.length; i++) {
      shapes[i] = shapeOf(trace.results().get(i), tensors);
      areAlike &= shapes[i].equals(shapes[0]);
    }
    return areAlike
        ? trace.run(i -> tensors[i], scalars, shapes[0])
        : Composition.ofSeveral(core, OP, () -> runByShape(trace, tensors, scalars, shapes));
  }

  /** Makes one pass for each shape of result. */
  private static List<Tensor> runByShape(
      Trace trace, Tensor[] tensors, Number[] scalars, Shape[] shapes) {
    Map<Shape, List<Integer>> groups = new LinkedHashMap<>();
    for (int i = 0; i < shapes.length; i++) {
      groups.computeIfAbsent(shapes[i], shape -> new ArrayList<>()).add(i);
    }
    Tensor[] results = new Tensor[shapes.length];
    groups.forEach(
        (shape, positions) -> {
          List<Tensor> some = trace.only(positions).run(i -> tensors[i], scalars, shape);
          for (int i = 0; i < positions.size(); i++) {
            results[positions.get(i)] = some.get(i);
          }
        });
    return List.of(results);
  }

  private static Shape shapeOf(Program.Result result, Tensor[] tensors) {
    List<Integer> inputs = result.inputs();
    Shape shape = inputs.isEmpty() ? Shapes.SCALAR : tensors[inputs.get(0)].shape();
    for (int position : inputs) {
      shape = Broadcast.shapeOf(OP, shape, tensors[position].shape());
    }
    return shape;
  }
}
