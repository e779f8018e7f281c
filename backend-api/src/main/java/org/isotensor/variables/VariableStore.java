package org.isotensor.variables;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Variable;
import org.isotensor.init.Initializer;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.jspecify.annotations.Nullable;

/**
 * A model's variables, by path. The variable at a path starts with what its initializer gives for
 * {@code seed.fold(path)}, on any engine and in any order of creation. The store owns its
 * variables, and is safe to share between threads. Lists are snapshots in creation order, with a
 * tied variable once.
 *
 * <p>A {@code scope} argument filters by whole segments: {@code worker_1} matches {@code
 * worker_1/w}, and not {@code worker_10/w}. A tied variable matches if any of its paths does.
 */
public final class VariableStore implements AutoCloseable {
  private final Backend backend;
  private final Seed seed;
  private final boolean deferred;

  private final Object lock = new Object();
  private final Map<String, Entry> byPath = new LinkedHashMap<>();
  private final Map<Variable, Entry> byVariable = new LinkedHashMap<>();
  private boolean closed;

  private VariableStore(Backend backend, Seed seed, boolean deferred) {
    this.backend = Objects.requireNonNull(backend, "store: backend is null");
    this.seed = Objects.requireNonNull(seed, "store: seed is null");
    this.deferred = deferred;
  }

  /** Returns an empty store that initializes each variable as it is created. */
  public static VariableStore create(Backend backend, Seed seed) {
    return new VariableStore(backend, seed, false);
  }

  /**
   * Returns an empty store that only declares its variables, so that a model about to be restored
   * allocates nothing twice. {@link #initializeAll} gives values to those that still lack one.
   */
  public static VariableStore deferred(Backend backend, Seed seed) {
    return new VariableStore(backend, seed, true);
  }

  /** Returns the backend that holds the variables. */
  public Backend backend() {
    return backend;
  }

  /** Returns the root seed. */
  public Seed seed() {
    return seed;
  }

  /** Returns the outermost scope, from which variables are asked for. */
  public VariableScope root() {
    return new VariableScope(
        this, "", Initializers.glorotUniform(), DType.FLOAT32, Reuse.CREATE_ONLY);
  }

  /** Returns {@code root().scope(name)}. */
  public VariableScope scope(String name) {
    return root().scope(name);
  }

  /** Returns the variable at a path, if there is one. */
  public Optional<Variable> find(String path) {
    Objects.requireNonNull(path, "find: path is null");
    return atomically(
        "find", () -> Optional.ofNullable(byPath.get(path)).map(entry -> entry.variable));
  }

  /**
   * Returns the variable at a path.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Variable get(String path) {
    return find(path)
        .orElseThrow(
            () -> new IllegalArgumentException("get: the store has no variable \"" + path + "\""));
  }

  /**
   * Puts a variable of this backend under a new path, which may be any text, and takes ownership of
   * it. One that the store already has gains a further path: the weights are tied.
   *
   * @return the variable
   * @throws IllegalArgumentException if the path is taken
   */
  public Variable add(String path, Variable variable) {
    Names.notEmpty("add", "path", path);
    if (Objects.requireNonNull(variable, "add: variable is null").backend() != backend) {
      throw new IllegalArgumentException(
          "add: " + variable + " is of another backend than the store, expected one of " + backend);
    }
    return atomically(
        "add",
        () -> {
          checkFree(path, variable);
          variable.isInitialized(); // Refuses one that is closed.
          Entry tied = byVariable.get(variable);
          if (tied == null) {
            register(path, variable, null, List.of());
          } else {
            tied.paths.add(path);
            byPath.put(path, tied);
          }
          return variable;
        });
  }

  /** Takes a variable out of the store, with all its paths. The caller owns it from now on. */
  public void remove(Variable variable) {
    synchronized (lock) {
      checkOpen("remove");
      entryOf("remove", variable).paths.forEach(byPath::remove);
      byVariable.remove(variable);
    }
  }

  /** Returns every path, those of ties too. */
  public List<String> paths() {
    return atomically("paths", () -> List.copyOf(byPath.keySet()));
  }

  /** Returns a variable's paths: the one it was created under, then its ties. */
  public List<String> pathsOf(Variable variable) {
    return atomically("pathsOf", () -> List.copyOf(entryOf("pathsOf", variable).paths));
  }

  /** Returns every variable. */
  public List<Variable> globalVariables() {
    return globalVariables("");
  }

  /** Returns the variables under a scope. */
  public List<Variable> globalVariables(String scope) {
    return list("globalVariables", scope, entry -> true);
  }

  /** Returns the trainable variables. */
  public List<Variable> trainableVariables() {
    return trainableVariables("");
  }

  /** Returns the trainable variables under a scope. */
  public List<Variable> trainableVariables(String scope) {
    return list("trainableVariables", scope, entry -> entry.variable.isTrainable());
  }

  /** Returns the variables of a named collection; none if nothing has joined it. */
  public List<Variable> collection(String name) {
    return collection(name, "");
  }

  /** Returns the variables of a named collection under a scope. */
  public List<Variable> collection(String name, String scope) {
    Objects.requireNonNull(name, "collection: name is null");
    return list("collection", scope, entry -> entry.collections.contains(name));
  }

  /** Returns the names of the collections that a variable is in. */
  public List<String> collectionsOf(Variable variable) {
    return atomically(
        "collectionsOf", () -> List.copyOf(entryOf("collectionsOf", variable).collections));
  }

  /** Puts one of this store's variables in a named collection, unless it is there already. */
  public void addToCollection(String name, Variable variable) {
    String op = "addToCollection";
    Names.notEmpty(op, "name", name);
    synchronized (lock) {
      checkOpen(op);
      entryOf(op, variable).collections.add(name);
    }
  }

  /** Returns the variables that have no value yet. */
  public List<Variable> uninitializedVariables() {
    return list("uninitializedVariables", "", entry -> !entry.variable.isInitialized());
  }

  /**
   * Gives those of these variables that have no value their first one. The others keep theirs.
   *
   * @throws IllegalArgumentException if one is not in this store, or was {@link #add added} without
   *     a value and so has no initializer; nothing is initialized then
   */
  public void initialize(Collection<Variable> variables) {
    String op = "initialize";
    Objects.requireNonNull(variables, op + ": variables is null");
    synchronized (lock) {
      checkOpen(op);
      List<Entry> pending =
          variables.stream()
              .map(variable -> entryOf(op, variable))
              .filter(entry -> !entry.variable.isInitialized())
              .distinct()
              .toList();
      for (Entry entry : pending) {
        if (entry.initializer == null) {
          throw new IllegalArgumentException(
              op + ": \"" + entry.paths.get(0) + "\" has no initializer; assign or restore it");
        }
      }
      pending.forEach(entry -> Names.about(op, entry.paths.get(0), () -> entry.initialize(seed)));
    }
  }

  /** Initializes every variable that has no value. */
  public void initializeAll() {
    initialize(globalVariables());
  }

  /** Returns a plain-text table of paths, dtypes, shapes, element counts and bytes, with totals. */
  public String summary() {
    return atomically("summary", () -> Summary.of(byVariable.values()));
  }

  /**
   * Returns a SHA-256, as 64 lower-case hex digits, of every path with its variable's dtype, shape
   * and {@linkplain org.isotensor.Tensor#digest digest}. Nothing else counts: not the engine, the
   * seed, the order of creation or what is trainable. The variables are read one after another, so
   * call it between two steps of training.
   *
   * @throws IllegalStateException if a variable has no value
   */
  public String digest() {
    return atomically("digest", () -> StoreDigest.of(byVariable.values()));
  }

  /** Closes every variable. A second call does nothing. */
  @Override
  public void close() {
    synchronized (lock) {
      byVariable.keySet().forEach(Variable::close);
      closed = true;
      byVariable.clear();
      byPath.clear();
    }
  }

  <T> T atomically(String op, Supplier<T> steps) {
    synchronized (lock) {
      checkOpen(op);
      return steps.get();
    }
  }

  /**
   * Adds a new variable, under the lock, once its initializer has succeeded or, if deferred,
   * agreed.
   */
  void register(
      String path, Variable variable, @Nullable Initializer initializer, List<String> collections) {
    Entry entry = new Entry(variable, path, initializer);
    if (initializer != null) {
      initializer.check(variable.shape(), variable.dtype());
    }
    if (!deferred) {
      entry.initialize(seed);
    }
    checkFree(path, variable); // A user's initializer may have taken the path meanwhile.
    entry.collections.addAll(collections);
    byPath.put(path, entry);
    byVariable.put(variable, entry);
  }

  private List<Variable> list(String op, String scope, Predicate<Entry> wanted) {
    Objects.requireNonNull(scope, op + ": scope is null");
    return atomically(
        op,
        () ->
            byVariable.values().stream()
                .filter(entry -> entry.isUnder(scope) && wanted.test(entry))
                .map(entry -> entry.variable)
                .toList());
  }

  private Entry entryOf(String op, Variable variable) {
    Entry entry = byVariable.get(Objects.requireNonNull(variable, op + ": variable is null"));
    if (entry == null) {
      throw new IllegalArgumentException(op + ": " + variable + " is not in this store");
    }
    return entry;
  }

  private void checkFree(String path, Variable newcomer) {
    Entry taken = byPath.get(path);
    if (taken != null) {
      throw new IllegalArgumentException(
          "add: \""
              + path
              + "\" is wanted for "
              + newcomer
              + ", but "
              + taken.variable
              + " has it");
    }
  }

  private void checkOpen(String op) {
    if (closed) {
      throw new IllegalStateException(op + ": the store is closed");
    }
  }
}
