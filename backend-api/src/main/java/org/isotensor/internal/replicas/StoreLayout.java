package org.isotensor.internal.replicas;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.isotensor.Aggregation;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;

/** A store without its values, from which another JVM builds its copy. */
public record StoreLayout(Seed seed, List<Declaration> variables) implements Serializable {
  /** One variable; its first path is the one it was created under. */
  public record Declaration(
      List<String> paths,
      List<String> collections,
      DType dtype,
      List<Long> dims,
      boolean trainable,
      Synchronization synchronization,
      Aggregation aggregation)
      implements Serializable {
    public Shape shape() {
      return Shape.of(dims.stream().mapToLong(Long::longValue).toArray());
    }

    private void addTo(VariableStore store) {
      Variable variable =
          store
              .backend()
              .declareVariable(shape(), dtype, paths.get(0), synchronization, aggregation);
      variable.setTrainable(trainable);
      paths.forEach(path -> store.add(path, variable));
      collections.forEach(name -> store.addToCollection(name, variable));
    }
  }

  static StoreLayout of(VariableStore store, List<? extends Variable> variables) {
    return new StoreLayout(
        store.seed(), variables.stream().map(variable -> declaration(store, variable)).toList());
  }

  /** Returns the copy. It takes no memory: replicas read its values from a {@link Snapshot}. */
  public VariableStore declareOn(Backend backend) {
    VariableStore store = VariableStore.deferred(backend, seed);
    variables.forEach(variable -> variable.addTo(store));
    return store;
  }

  public Shape shapeOf(Term term) {
    return variables.get(term.variable()).shape();
  }

  public DType dtypeOf(Term term) {
    DType dtype = variables.get(term.variable()).dtype();
    return switch (term.kind()) {
      case VALUE, OWN -> dtype;
      case GRADIENT, ASSIGNED, ADDED -> Sums.dtypeFor(dtype);
    };
  }

  private static Declaration declaration(VariableStore store, Variable variable) {
    return new Declaration(
        store.pathsOf(variable),
        store.collectionsOf(variable),
        variable.dtype(),
        Arrays.stream(variable.shape().toLongArray()).boxed().toList(),
        variable.isTrainable(),
        variable.synchronization(),
        variable.aggregation());
  }
}
