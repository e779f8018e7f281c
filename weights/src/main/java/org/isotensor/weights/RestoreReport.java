package org.isotensor.weights;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * How a store compared with a file before it was restored. Only paths that pass the filter count.
 */
public final class RestoreReport {
  private final List<String> matched;
  private final List<String> missing;
  private final List<String> extra;
  private final Map<String, String> mismatched;
  private final Map<String, String> strings;

  RestoreReport(
      List<String> matched,
      List<String> missing,
      List<String> extra,
      Map<String, String> mismatched,
      Map<String, String> strings) {
    this.matched = List.copyOf(matched);
    this.missing = List.copyOf(missing);
    this.extra = List.copyOf(extra);
    this.mismatched = Collections.unmodifiableMap(mismatched);
    this.strings = strings;
  }

  /** Returns the paths that both sides have, and that fit. */
  public List<String> matched() {
    return matched;
  }

  /** Returns the paths of the store's variables that the file has under none of their paths. */
  public List<String> missing() {
    return missing;
  }

  /** Returns the paths of the file that the store lacked. */
  public List<String> extra() {
    return extra;
  }

  /**
   * Returns the paths whose shape, dtype or ties differ, each with both sides. Any stops a restore.
   */
  public Map<String, String> mismatched() {
    return mismatched;
  }

  /** Returns the strings that were saved with the checkpoint. */
  public Map<String, String> strings() {
    return strings;
  }

  @Override
  public String toString() {
    return matched.size()
        + " matched, "
        + missing.size()
        + " missing, "
        + extra.size()
        + " extra, "
        + mismatched.size()
        + " mismatched";
  }
}
