package org.isotensor.internal.autodiff;

import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.isotensor.GradientSource;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Recorders;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.internal.transfer.Constants;

/** A tape: it checks a user's requests, and answers them from its recording. */
public final class CoreTape implements Tape {
  private static final String GRADIENT = "gradient";
  private static final String BACKWARD = "backward";

  private final Core core;
  private final Thread thread = Thread.currentThread();
  private final Recording recording = new Recording();
  private final Recorders.Entry entry;
  private boolean closed;

  /** Starts recording, inside this thread's open tapes. */
  public CoreTape(Core core) {
    core.memory.checkOpen("tape");
    this.core = core;
    this.entry = core.recorders.open(recording);
  }

  @Override
  public void watch(GradientSource source) {
    checkUsable("watch");
    recording.follow(checkSource("watch", source));
  }

  @Override
  public Tensor gradient(Tensor loss, GradientSource source) {
    return gradients(loss, Collections.singletonList(source)).get(0);
  }

  @Override
  public Tensor gradient(Tensor output, GradientSource source, Tensor upstream) {
    return gradients(
            Collections.singletonList(output),
            Collections.singletonList(source),
            Collections.singletonList(upstream))
        .get(0);
  }

  @Override
  public List<Tensor> gradients(Tensor loss, List<? extends GradientSource> sources) {
    try (Tensor one = oneFor(GRADIENT, loss)) {
      return gradients(GRADIENT, List.of(loss), sources, List.of(one));
    }
  }

  @Override
  public List<Tensor> gradients(
      List<Tensor> outputs, List<? extends GradientSource> sources, List<Tensor> upstream) {
    return gradients(GRADIENT, outputs, sources, upstream);
  }

  @Override
  public void backward(Tensor loss) {
    try (Tensor one = oneFor(BACKWARD, loss)) {
      backward(loss, one);
    }
  }

  @Override
  public void backward(Tensor output, Tensor upstream) {
    checkUsable(BACKWARD);
    if (recording.nodeOf(core.own(BACKWARD, "output", output)) == null) {
      checkNotOnlyGradients(BACKWARD, List.of(output));
      throw Checks.invalid(
          BACKWARD,
          "loss",
          "a tensor that this tape does not follow",
          "one computed from variables that were read while it was open");
    }
    List<Parameter> trainable =
        recording.variables().stream()
            .filter(Variable::isTrainable)
            .map(Parameter.class::cast)
            .toList();
    trainable.forEach(variable -> variable.checkGradient(BACKWARD));
    List<Tensor> gradients =
        core.recorders.paused(
            () ->
                gradients(
                    BACKWARD, List.of(output), trainable, Collections.singletonList(upstream)));
    try {
      gradients.forEach(gradient -> Views.settle(Value.of(gradient), BACKWARD));
      // Each sum frees as much as it takes, so if the largest fits, none is left half-way.
      long largest = trainable.stream().mapToLong(Parameter::gradientBytes).max().orElse(0);
      core.memory.reserve(BACKWARD, largest);
      core.memory.free(null, largest);
      for (int i = 0; i < gradients.size(); i++) {
        trainable.get(i).accumulateGradient(gradients.get(i));
      }
    } finally {
      gradients.forEach(Tensor::close);
    }
  }

  @Override
  public Pause pause() {
    checkUsable("pause");
    entry.pause();
    return new Pause() {
      private boolean ended;

      @Override
      public void close() {
        Checks.thread("close", "pause", thread);
        if (!ended) {
          ended = true;
          entry.resume();
        }
      }
    };
  }

  @Override
  public void close() {
    Checks.thread("close", "tape", thread);
    if (!closed) {
      closed = true;
      entry.close();
      recording.clear();
    }
  }

  /** Runs steps under a tape of their own, and returns the sources' gradients for another pass. */
  public static List<Tensor> sharesOf(
      Core core,
      String op,
      List<? extends GradientSource> sources,
      Supplier<List<Tensor>> steps,
      List<Tensor> upstream) {
    try (CoreTape tape = new CoreTape(core)) {
      List<Node> wanted = sources.stream().map(tape::follow).toList();
      return tape.differentiate(op, steps.get(), wanted, upstream);
    }
  }

  /** As {@link #watch}, for a source that need not be open any more. */
  Node follow(GradientSource source) {
    return recording.follow(source);
  }

  /** Returns the gradients of nodes for another pass, given arguments that are known to be good. */
  List<Tensor> differentiate(
      String op, List<? extends Tensor> outputs, List<Node> sources, List<Tensor> upstream) {
    return differentiate(op, outputs, sources, upstream, BackwardPass::gradientOf);
  }

  private List<Tensor> differentiate(
      String op,
      List<? extends Tensor> outputs,
      List<Node> sources,
      List<Tensor> upstream,
      BiFunction<BackwardPass, Node, Value> result) {
    return entry.differentiate(
        () ->
            Composition.ofSeveral(
                core,
                op,
                () -> {
                  BackwardPass pass = new BackwardPass(core, op, recording, sources);
                  for (int i = 0; i < outputs.size(); i++) {
                    Node root = recording.nodeOf(outputs.get(i));
                    if (root != null) {
                      pass.add(root, upstream.get(i));
                    }
                  }
                  pass.run();
                  List<Value> gradients =
                      sources.stream().map(source -> result.apply(pass, source)).toList();
                  // An outer tape that follows the loss follows even a gradient that is constant.
                  gradients.forEach(gradient -> outputs.forEach(gradient::flatIn));
                  return gradients;
                }));
  }

  private List<Tensor> gradients(
      String op,
      List<Tensor> outputs,
      List<? extends GradientSource> sources,
      List<Tensor> upstream) {
    checkUsable(op);
    List<Value> results = core.ownAll(op, "outputs", "output", outputs);
    if (Checks.notNull(op, "upstream", upstream).size() != results.size()) {
      throw Checks.invalid(
          op,
          "the number of upstream gradients",
          upstream.size(),
          results.size() + ", one for each output");
    }
    for (int i = 0; i < results.size(); i++) {
      Value output = results.get(i);
      DTypeSet.FLOATS.check(op, "the dtype of output", output.dtype());
      Shape given = output.alike(op, "upstream", upstream.get(i)).shape();
      if (!given.equals(output.shape())) {
        throw Checks.invalid(
            op, "the shape of upstream", given, output.shape() + ", that of its output");
      }
    }
    checkNotOnlyGradients(op, results);
    List<Node> wanted =
        Checks.notNull(op, "sources", sources).stream()
            .map(source -> sourceNode(op, source))
            .toList();
    return differentiate(op, results, wanted, upstream, BackwardPass::roundedGradientOf);
  }

  /** Returns the gradient of a loss for itself. */
  private Tensor oneFor(String op, Tensor loss) {
    checkUsable(op);
    if (!core.own(op, "loss", loss).dtype().isFloat() || loss.shape().size() != 1) {
      throw Checks.invalid(
          op, "loss", loss.dtype() + " " + loss.shape(), "one float element; use sum or mean");
    }
    return Constants.constant(core, op, 1L, loss.dtype(), loss.shape());
  }

  /** Whoever differentiates a gradient wants a second derivative, and zeros would pass for one. */
  private void checkNotOnlyGradients(String op, List<? extends Tensor> outputs) {
    if (outputs.stream().allMatch(output -> recording.nodeOf(output) == null)
        && outputs.stream().anyMatch(recording::isFromGradients)) {
      throw new IllegalArgumentException(
          op
              + ": the loss is made only of gradients, which are constants to this tape. For a higher"
              + " derivative, nest two tapes and watch x on both: try (Tape outer = k.tape(); Tape"
              + " inner = k.tape()) { ... outer.gradient(inner.gradient(y, x).sum(), x) }");
    }
  }

  private Node sourceNode(String op, GradientSource source) {
    Node node = recording.nodeOf(checkSource(op, source));
    if (node != null) {
      return node;
    }
    // A trainable variable that was never read is unused, not unknown.
    if (source instanceof Variable variable && variable.isTrainable()) {
      return recording.newNode(variable);
    }
    throw Checks.invalid(
        op,
        "source",
        source.dtype() + " " + source.shape() + ", which this tape does not follow",
        "one that was passed to watch before it was used");
  }

  private GradientSource checkSource(String op, GradientSource source) {
    if (Checks.notNull(op, "source", source) instanceof Tensor tensor) {
      core.own(op, "source", tensor);
    } else if (source instanceof Parameter variable && variable.backend() == core.backend) {
      variable.checkOpen(op);
    } else {
      throw Checks.invalid(op, "source", source + " of another backend", "one of this backend");
    }
    if (!source.dtype().isFloat()) {
      throw Checks.invalid(op, "the dtype of source", source.dtype(), "a float dtype");
    }
    return source;
  }

  private void checkUsable(String op) {
    Checks.thread(op, "tape", thread);
    core.memory.checkOpen(op);
    if (closed) {
      throw new IllegalStateException(op + ": the tape is closed");
    }
  }
}
