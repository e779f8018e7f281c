package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.MemoryLimitException;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.internal.io.Messages;
import org.jspecify.annotations.Nullable;

/**
 * Turns a file's tensors into variables of a store. Each stored tensor is loaded once and gives one
 * variable, however many names lead to it; asking for it under a further path ties that path to it.
 * If the store already has a variable at a path, declared or initialized, that one gets the value,
 * in the stored dtype or widened, whichever the variable has. A new variable has the entry's {@link
 * WeightsEntry#dtype dtype}.
 *
 * <p>A request that conflicts with the store or with an earlier one is an {@link
 * IllegalArgumentException}, and a call that fails changes nothing. Use it from one thread at a
 * time.
 */
public final class Importer {
  private record Request(WeightsEntry entry, String path, List<Integer> order) {
    Shape shape() {
      return Shape.of(order.stream().mapToLong(entry.shape()::dim).toArray());
    }
  }

  private final Weights weights;
  private final VariableStore store;

  /** The first request for each tensor, by the tensor's name and by its variable's first path. */
  private final Map<String, Request> byTensor = new HashMap<>();

  private final Map<String, Request> byVariable = new HashMap<>();

  private Importer(Weights weights, VariableStore store) {
    this.weights = requireNonNull(weights, "import: weights is null");
    this.store = requireNonNull(store, "import: store is null");
  }

  /** Returns an importer. The caller still closes both the file and the store. */
  public static Importer of(Weights weights, VariableStore store) {
    return new Importer(weights, store);
  }

  /** Imports a tensor, unchanged, with the name that it is stored under as its path. */
  public Variable variable(String name) {
    return variable(name, weights.entry(name).name());
  }

  /** Imports a tensor, unchanged, under a path. */
  public Variable variable(String name, String path) {
    return variable(name, path, Axes.unchanged());
  }

  /**
   * Imports a tensor under a path, with its axes reordered.
   *
   * @param name as for {@link Weights#find}
   * @throws IllegalArgumentException if it was imported before with another order of axes
   */
  public Variable variable(String name, String path, Axes axes) {
    return run(List.of(request(weights.entry(name), path, axes))).get(0);
  }

  /** Imports every numeric tensor, unchanged and under its own name. */
  public List<Variable> importAll() {
    return importAll(entry -> true, UnaryOperator.identity(), entry -> Axes.unchanged());
  }

  /**
   * Imports the numeric tensors that pass a filter, and returns their variables in the file's
   * order.
   *
   * @param rename gives the path for a tensor's name
   * @param axes gives the order of axes for a tensor
   */
  public List<Variable> importAll(
      Predicate<WeightsEntry> filter,
      UnaryOperator<String> rename,
      Function<WeightsEntry, Axes> axes) {
    requireNonNull(filter, "import: filter is null");
    requireNonNull(rename, "import: rename is null");
    requireNonNull(axes, "import: axes is null");
    return run(
        weights.entries().stream()
            .filter(entry -> entry.dtype().isPresent() && filter.test(entry))
            .map(entry -> request(entry, rename.apply(entry.name()), axes.apply(entry)))
            .toList());
  }

  private static Request request(WeightsEntry entry, String path, Axes axes) {
    String name = Messages.quote(entry.name());
    if (requireNonNull(path, () -> "import: the path for " + name + " is null").isEmpty()) {
      throw new IllegalArgumentException("import: the path for " + name + " is empty");
    }
    return new Request(
        entry,
        path,
        requireNonNull(axes, () -> "import: the axes for " + name + " are null").resolve(entry));
  }

  @SuppressWarnings("try") // The scope is there only to close the loaded values.
  private List<Variable> run(List<Request> requests) {
    Map<String, Request> claimed = new HashMap<>();
    requests.forEach(request -> check(request, claimed));
    try (Scope scope = store.backend().scope()) {
      Map<Request, Tensor> values = new HashMap<>();
      requests.stream()
          .filter(request -> !byTensor.containsKey(request.entry().name()))
          .forEach(request -> values.put(request, load(request)));
      return requests.stream().map(request -> commit(request, values.get(request))).toList();
    }
  }

  private void check(Request request, Map<String, Request> claimed) {
    String firstPath = firstPath(request.path());
    Request rival = byVariable.getOrDefault(firstPath, claimed.putIfAbsent(firstPath, request));
    if (rival != null && !rival.entry().equals(request.entry())) {
      throw conflict(request, "that variable takes " + Messages.quote(rival.entry().name()));
    }
    Request earlier = byTensor.get(request.entry().name());
    if (earlier != null && !earlier.order().equals(request.order())) {
      throw conflict(
          request,
          "the permutation is "
              + request.order()
              + ", but it was imported as "
              + Messages.quote(earlier.path())
              + " with "
              + earlier.order());
    }
    store
        .find(request.path())
        .ifPresent(
            existing -> {
              if (earlier != null && !existing.equals(store.get(earlier.path()))) {
                throw conflict(
                    request,
                    "it was imported as "
                        + Messages.quote(earlier.path())
                        + ", which is another variable");
              }
              if (!existing.shape().equals(request.shape())
                  || !request.entry().canLoadAs(existing.dtype())) {
                throw conflict(
                    request,
                    "it gives "
                        + request.entry().storedType()
                        + " "
                        + request.shape()
                        + ", but the store has "
                        + existing.dtype()
                        + " "
                        + existing.shape());
              }
            });
  }

  private Tensor load(Request request) {
    String name = request.entry().name();
    Tensor stored =
        store
            .find(request.path())
            .map(variable -> weights.load(name, store.backend(), variable.dtype()))
            .orElseGet(() -> weights.load(name, store.backend()));
    int[] order = request.order().stream().mapToInt(Integer::intValue).toArray();
    if (IntStream.range(0, order.length).allMatch(axis -> order[axis] == axis)) {
      return copied(stored);
    }
    try (stored) {
      return copied(stored.transpose(order));
    }
  }

  /** A transposition is a view, whose copy must not be refused after the store has changed. */
  private static Tensor copied(Tensor view) {
    try {
      return view.shape().size() == 0 ? view : view.withHandle(Object.class, handle -> view);
    } catch (MemoryLimitException e) {
      throw new MemoryLimitException(
          "import: no memory to reorder " + view.shape() + "; " + e.getMessage(), e);
    }
  }

  /** The value is null if the tensor was imported before. */
  private Variable commit(Request request, @Nullable Tensor value) {
    String path = request.path();
    Request first = byTensor.computeIfAbsent(request.entry().name(), name -> request);
    Variable variable = store.find(path).orElse(null);
    if (variable == null) {
      variable =
          store.add(
              path,
              value == null
                  ? store.get(first.path())
                  : store.backend().createVariable(value, path));
    } else if (value != null) {
      variable.assign(value);
    }
    byVariable.putIfAbsent(firstPath(path), first);
    return variable;
  }

  private String firstPath(String path) {
    return store.find(path).map(variable -> store.pathsOf(variable).get(0)).orElse(path);
  }

  private static IllegalArgumentException conflict(Request request, String problem) {
    return new IllegalArgumentException(
        "import: "
            + Messages.quote(request.entry().name())
            + " cannot go to "
            + Messages.quote(request.path())
            + ": "
            + problem);
  }
}
