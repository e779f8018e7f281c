package org.isotensor.internal.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.isotensor.GradientSource;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.jspecify.annotations.Nullable;

/** A tape: the nodes that one thread recorded, in order, and the tensors saved for their rules. */
final class CoreTape implements Tape {
  private final Core core;
  private final Thread thread = Thread.currentThread();
  private final List<Node> nodes = new ArrayList<>();
  private final IdentityHashMap<CoreTensor, Node> tensors = new IdentityHashMap<>();
  private final Map<CoreVariable, Node> variables = new LinkedHashMap<>();
  private final List<CoreTensor> saved = new ArrayList<>();
  private int pauses;
  private boolean closed;

  private CoreTape(Core core) {
    this.core = core;
  }

  static CoreTape start(Core core) {
    core.memory.checkOpen("tape");
    if (core.threads.tape() != null) {
      throw new IllegalStateException(
          "tape: this thread already has a tape open; nested tapes and higher derivatives are not supported");
    }
    CoreTape tape = new CoreTape(core);
    core.threads.startTape(tape);
    return tape;
  }

  @Override
  public void watch(GradientSource source) {
    String op = "watch";
    checkUsable(op);
    checkSource(op, source);
    if (source instanceof CoreVariable variable) {
      variables.computeIfAbsent(variable, this::newNode);
    } else {
      tensors.computeIfAbsent((CoreTensor) source, this::newNode);
    }
  }

  @Override
  public Tensor gradient(Tensor loss, GradientSource source) {
    return gradients(loss, Collections.singletonList(source)).get(0);
  }

  @Override
  public List<Tensor> gradients(Tensor loss, List<? extends GradientSource> sources) {
    return gradients("gradient", loss, sources);
  }

  private List<Tensor> gradients(String op, Tensor loss, List<? extends GradientSource> sources) {
    checkUsable(op);
    CoreTensor scalar = core.own(op, "loss", loss);
    if (!scalar.dtype().isFloat() || scalar.shape().size() != 1) {
      throw Checks.invalid(
          op, "loss", scalar.dtype() + " " + scalar.shape(), "one float element; use sum or mean");
    }
    List<Node> wanted =
        Checks.notNull(op, "sources", sources).stream()
            .map(source -> sourceNode(op, source))
            .toList();
    return paused(
        () -> {
          try (CoreScope scope = new CoreScope(core)) {
            BackwardPass pass = new BackwardPass(core, nodes, wanted);
            Node root = tensors.get(scalar);
            if (root != null) {
              pass.run(root, Constants.constant(core, op, 1L, scalar.dtype(), scalar.shape()));
            }
            List<CoreTensor> gradients =
                IntStream.range(0, wanted.size())
                    .mapToObj(i -> pass.gradientOf(wanted.get(i), sources.get(i).dtype()))
                    .toList();
            gradients.forEach(scope::keepResult);
            return List.<Tensor>copyOf(gradients);
          }
        });
  }

  @Override
  public void backward(Tensor loss) {
    String op = "backward";
    checkUsable(op);
    if (!tensors.containsKey(core.own(op, "loss", loss))) {
      throw Checks.invalid(
          op,
          "loss",
          "a tensor that this tape does not follow",
          "one computed from variables that were read while it was open");
    }
    List<CoreVariable> trainable =
        variables.keySet().stream().filter(Variable::isTrainable).toList();
    List<Tensor> gradients = gradients(op, loss, trainable);
    try {
      // Each sum frees as much as it takes, so if the largest fits, none is left half-way.
      long largest = trainable.stream().mapToLong(CoreVariable::gradientBytes).max().orElse(0);
      core.memory.reserve(op, largest);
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
    pauses++;
    return new Pause() {
      private boolean ended;

      @Override
      public void close() {
        Checks.thread("close", "pause", thread);
        pauses -= ended ? 0 : 1;
        ended = true;
      }
    };
  }

  @Override
  public void close() {
    Checks.thread("close", "tape", thread);
    if (closed) {
      return;
    }
    closed = true;
    core.threads.endTape();
    saved.forEach(CoreTensor::close);
    saved.clear();
    nodes.clear();
    tensors.clear();
    variables.clear();
  }

  <T> T paused(Supplier<T> steps) {
    pauses++;
    try {
      return steps.get();
    } finally {
      pauses--;
    }
  }

  /** Passes the gradient of each read of a followed variable on to that variable. */
  void noteRead(CoreVariable variable, CoreTensor value) {
    if (pauses == 0 && (variable.isTrainable() || variables.containsKey(variable))) {
      Node source = variables.computeIfAbsent(variable, this::newNode);
      Node read = newNode(value);
      read.edges.add(new Node.Edge(List.of(source), List::of));
      tensors.put(value, read);
    }
  }

  @Nullable Derivation derive(CoreTensor result, CoreTensor[] inputs) {
    if (pauses == 0 && result.dtype().isFloat()) {
      for (CoreTensor input : inputs) {
        if (tensors.containsKey(input)) {
          return new Derivation(this, tensors.computeIfAbsent(result, this::newNode));
        }
      }
    }
    return null;
  }

  @Nullable Node nodeOf(CoreTensor tensor) {
    return tensors.get(tensor);
  }

  /** Returns a tensor with the same elements that lives until this tape closes. */
  CoreTensor save(CoreTensor tensor) {
    CoreTensor held = tensor.retain("tape");
    saved.add(held);
    return held;
  }

  private Node newNode(GradientSource value) {
    Node node = new Node(nodes.size(), value.shape());
    nodes.add(node);
    return node;
  }

  private Node sourceNode(String op, GradientSource source) {
    checkSource(op, source);
    Node node;
    if (source instanceof CoreVariable variable) {
      // A trainable variable that was never read is unused, not unknown.
      node = variables.get(variable);
      node = node == null && variable.isTrainable() ? newNode(variable) : node;
    } else {
      node = tensors.get((CoreTensor) source);
    }
    if (node == null) {
      throw Checks.invalid(
          op,
          "source",
          source.dtype() + " " + source.shape() + ", which this tape does not follow",
          "one that was passed to watch before it was used");
    }
    return node;
  }

  private void checkSource(String op, GradientSource source) {
    if (Checks.notNull(op, "source", source) instanceof Tensor tensor) {
      core.own(op, "source", tensor);
    } else if (source instanceof CoreVariable variable && variable.backend() == core.backend) {
      variable.checkOpen(op);
    } else {
      throw Checks.invalid(op, "source", source + " of another backend", "one of this backend");
    }
    if (!source.dtype().isFloat()) {
      throw Checks.invalid(op, "the dtype of source", source.dtype(), "a float dtype");
    }
  }

  private void checkUsable(String op) {
    Checks.thread(op, "tape", thread);
    core.memory.checkOpen(op);
    if (closed) {
      throw new IllegalStateException(op + ": the tape is closed");
    }
  }
}
