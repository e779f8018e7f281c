package org.isotensor.tck;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.isotensor.tck.CheckResult.Status;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Feature;

/**
 * An implementer's list of the checks that their engine fails. A line names exactly one check: a
 * pattern would also hide the failures that come later.
 */
final class KnownFailures {
  static final KnownFailures NONE = new KnownFailures(Map.of());

  /** Starts the message of a known failure. No engine can fake it: its words follow the rule. */
  static final String MARK = "known failure";

  /** Includes no-break spaces, and the byte order mark of Windows editors. */
  private static final Pattern SPACE = Pattern.compile("[\\s\\h\\uFEFF]+");

  private record Entry(String place, String reason) {}

  private final Map<String, Entry> entries;

  private KnownFailures(Map<String, Entry> entries) {
    this.entries = entries;
  }

  static KnownFailures read(Path file) {
    List<String> checks = Catalogue.all().stream().map(Check::toString).toList();
    List<String> lines = lines(file);
    Map<String, Entry> entries = new HashMap<>();
    List<String> problems = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = SPACE.matcher(lines.get(i)).replaceAll(" ").split("#", 2);
      String name = parts[0].strip();
      String place = file + ":" + (i + 1);
      if (checks.contains(name)) {
        Entry earlier =
            entries.putIfAbsent(name, new Entry(place, parts.length > 1 ? parts[1].strip() : ""));
        if (earlier != null) {
          problems.add("%s: \"%s\" repeats %s".formatted(place, name, earlier.place()));
        }
      } else if (!name.isEmpty()) {
        problems.add(
            "%s: \"%s\" is no check, expected a rule and a title such as \"%s\""
                .formatted(place, name, closest(name, checks)));
      }
    }
    if (!problems.isEmpty()) {
      throw new IllegalArgumentException("known failures: " + String.join(";\n", problems));
    }
    return new KnownFailures(entries);
  }

  /** Returns the line that lists this result's check. */
  static String nameOf(CheckResult result) {
    return result.rule() + " " + result.title();
  }

  /** Marks a listed check that failed, and fails a listed one that did not. */
  CheckResult judge(CheckResult result) {
    Entry entry = entries.get(nameOf(result));
    if (entry == null || isLeftOut(result)) {
      return result;
    }
    String stale = "%s lists a known failure, but the check %s: remove the line";
    String message =
        switch (result.status()) {
          case FAILED ->
              "%s%s: %s"
                  .formatted(
                      MARK,
                      entry.reason().isEmpty() ? "" : " (" + entry.reason() + ")",
                      result.message());
          case PASSED -> "stale entry: " + stale.formatted(entry.place(), "passes");
          case NOT_APPLICABLE -> "stale entry: " + stale.formatted(entry.place(), result.message());
        };
    return new CheckResult(
        result.rule(), result.title(), Status.FAILED, message, result.duration());
  }

  /**
   * The checks of huge tensors run only on request, and a run without them says nothing of them.
   */
  private static boolean isLeftOut(CheckResult result) {
    return result.status() == Status.NOT_APPLICABLE
        && Catalogue.select(result.rule()).stream()
            .anyMatch(
                check ->
                    check.title().equals(result.title())
                        && check.features().contains(Feature.HUGE_TENSORS));
  }

  private static List<String> lines(Path file) {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new IllegalArgumentException(
          "known failures: " + file.toAbsolutePath() + " is not a readable file");
    }
    try {
      return Files.readAllLines(file);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("known failures: " + file + " is not UTF-8 text", e);
    } catch (IOException e) {
      throw new UncheckedIOException("known failures: cannot read " + file, e);
    }
  }

  /** Returns the first of the checks that start most like a name that is none of them. */
  private static String closest(String name, List<String> checks) {
    return Collections.max(
        checks,
        Comparator.comparingInt(check -> Arrays.mismatch(check.toCharArray(), name.toCharArray())));
  }
}
