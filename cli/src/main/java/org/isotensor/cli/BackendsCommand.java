package org.isotensor.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Discovery;
import org.isotensor.spi.BackendProvider;
import picocli.CommandLine.Command;

/** Starts each engine, to say whether it works here. */
@Command(name = "backends", description = "Lists each engine, and why it cannot load, if so.")
final class BackendsCommand extends EngineCommand {
  @Override
  int run(Discovery found, PrintWriter out) {
    Table table = new Table().row("engine", "version", "status");
    BackendOptions options = BackendOptions.defaults();
    try (Progress progress = progress()) {
      for (BackendProvider provider : javaFirst(found)) {
        progress.show("starting " + provider.name());
        table.row(provider.name(), provider.engineVersion(), status(provider, options));
      }
    }
    found.failures().forEach(failure -> table.row("?", "?", "cannot load: " + failure));
    table.print(out);
    return Main.OK;
  }

  private static String status(BackendProvider provider, BackendOptions options) {
    try (Backend k = Backends.open(provider, options)) {
      String dtypes = k.dtypes().stream().map(DType::toString).collect(joining(" "));
      return "ready: " + dtypes + ", up to rank " + k.maxRank();
    } catch (BackendException e) {
      return "cannot load: " + Main.describe(e);
    }
  }
}
