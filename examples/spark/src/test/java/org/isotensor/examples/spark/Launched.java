package org.isotensor.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A program that a test started, with its output and errors as one text. */
final class Launched implements AutoCloseable {
  private final Process process;
  private final BufferedReader output;
  private final List<String> lines = new ArrayList<>();

  Launched(ProcessBuilder builder) throws IOException {
    builder.environment().put("DJL_OFFLINE", "true");
    builder.environment().put("OPT_OUT_TRACKING", "true");
    this.process = builder.redirectErrorStream(true).start();
    this.output = process.inputReader();
  }

  /** Unlike the process, its handle leaves the output open when it sends a signal. */
  ProcessHandle handle() {
    return process.toHandle();
  }

  void awaitLine(String start) throws IOException {
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      lines.add(line);
      if (line.startsWith(start)) {
        return;
      }
    }
    throw new AssertionError("no line starts with \"" + start + "\" in " + lines);
  }

  /** Returns all lines, once the program has ended with this status. */
  List<String> exits(int status) throws InterruptedException {
    output.lines().forEach(lines::add);
    assertThat(process.waitFor())
        .as("the status, after:%n%s", String.join("\n", lines))
        .isEqualTo(status);
    return lines;
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
