package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.util.function.Predicate;

/** Immutable settings for {@link Checkpoints#restore}. */
public final class RestoreOptions {
  /** What to do with a path that only one side has. */
  public enum Policy {
    /** Change nothing, and throw a {@link WeightsException} that lists the paths. */
    FAIL,
    /** Leave it as it is. */
    IGNORE,
    /** Add an extra path to the store; initialize a missing variable, unless it has a value. */
    CREATE
  }

  private static final RestoreOptions DEFAULTS =
      new RestoreOptions(path -> true, Policy.FAIL, Policy.FAIL, false);

  final Predicate<String> filter;
  final Policy missing;
  final Policy extra;
  final boolean valuesOnly;

  private RestoreOptions(
      Predicate<String> filter, Policy missing, Policy extra, boolean valuesOnly) {
    this.filter = requireNonNull(filter, "withFilter: filter is null");
    this.missing = requireNonNull(missing, "withMissing: policy is null");
    this.extra = requireNonNull(extra, "withExtra: policy is null");
    this.valuesOnly = valuesOnly;
  }

  /** Returns options that restore every path, and fail on any that is missing or extra. */
  public static RestoreOptions defaults() {
    return DEFAULTS;
  }

  /** Considers only the paths that pass, in the store and in the file alike. */
  public RestoreOptions withFilter(Predicate<String> filter) {
    return new RestoreOptions(filter, missing, extra, valuesOnly);
  }

  /** Sets the policy for variables of the store that the file lacks. */
  public RestoreOptions withMissing(Policy policy) {
    return new RestoreOptions(filter, policy, extra, valuesOnly);
  }

  /** Sets the policy for paths of the file that the store lacks. */
  public RestoreOptions withExtra(Policy policy) {
    return new RestoreOptions(filter, missing, policy, valuesOnly);
  }

  /**
   * Sets whether the store's variables keep their own trainable flags and collections, and may be
   * separate where the file ties them, as in fine-tuning.
   */
  public RestoreOptions withValuesOnly(boolean valuesOnly) {
    return new RestoreOptions(filter, missing, extra, valuesOnly);
  }
}
