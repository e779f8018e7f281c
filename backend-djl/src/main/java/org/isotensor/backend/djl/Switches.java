package org.isotensor.backend.djl;

import java.util.Map;
import java.util.Properties;
import org.isotensor.BackendException;
import org.jspecify.annotations.Nullable;

/** DJL's settings, read as DJL reads them but without loading it. */
record Switches(Map<String, String> environment, Properties properties) {
  static final String OPT_OUT = "OPT_OUT_TRACKING";

  /** Returns a setting; the environment wins over the property of the same name. */
  @Nullable String get(String name) {
    return environment.getOrDefault(name, properties.getProperty(name));
  }

  /**
   * Decides whether to set {@link #OPT_OUT}, without which DJL's Engine class queries a cloud
   * metadata address as it loads.
   *
   * @throws BackendException for a value such as "1", which DJL would take as consent
   */
  boolean needsOptOut() {
    String choice = get(OPT_OUT);
    if (choice == null) {
      return true;
    }
    if (choice.equalsIgnoreCase("true") || choice.equalsIgnoreCase("false") || isOffline()) {
      return false;
    }
    throw new BackendException(
        "djl: %s is \"%s\", which DJL takes as consent to telemetry; expected true or false"
            .formatted(OPT_OUT, choice));
  }

  private boolean isOffline() {
    String property = properties.getProperty("ai.djl.offline", properties.getProperty("offline"));
    return Boolean.parseBoolean(environment.getOrDefault("DJL_OFFLINE", property));
  }
}
