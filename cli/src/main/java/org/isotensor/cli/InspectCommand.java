package org.isotensor.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Discovery;
import org.isotensor.Tensor;
import org.isotensor.weights.ReadOptions;
import org.isotensor.weights.Weights;
import org.isotensor.weights.WeightsEntry;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Loads a file's tensors into an engine one at a time, and describes what it reads back. */
@Command(name = "inspect", description = "Lists the tensors of a weights file, with statistics.")
final class InspectCommand extends EngineCommand {
  private static final int DIGITS = 5;

  @Parameters(
      paramLabel = "FILE",
      description = "A GraphDef, ONNX, safetensors, .npy or .npz file.")
  private Path file = Path.of("");

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "The engine that the values go through (default: ${DEFAULT-VALUE}).")
  private String backend = JAVA;

  @Option(names = "--tsv", description = "Prints tensor, dtype, shape and sha256, between tabs.")
  private boolean tsv;

  @Option(
      names = "--max-expanded-bytes",
      paramLabel = "BYTES",
      description = "Raises the limit on what compressed and repeated values may expand to.")
  private @Nullable Long maxExpandedBytes;

  @Option(
      names = "--trusted-folder",
      paramLabel = "DIR",
      description = "A further folder into which shards and external data may link.")
  private List<Path> trustedFolders = new ArrayList<>();

  /** There is no summary of strings, or of other types that no engine holds. */
  private record Row(WeightsEntry entry, Optional<Summary> summary) {}

  private record Listing(List<Row> rows, Map<String, String> omitted) {}

  @Override
  int run(Discovery found, PrintWriter out) {
    Listing listing = read(found);
    if (tsv) {
      printTsv(listing.rows(), out);
    } else {
      printTable(listing.rows(), out);
    }
    // On a terminal, the warnings should come last.
    out.flush();
    warnOfOmitted(listing.omitted());
    return Main.OK;
  }

  /** Narrow tensors are widened only for an engine that lacks their dtypes. */
  private ReadOptions options(Backend k) {
    boolean holdsNarrow = k.dtypes().containsAll(EnumSet.range(DType.FLOAT16, DType.UINT8));
    ReadOptions options = ReadOptions.defaults().withNarrowDTypes(holdsNarrow);
    if (maxExpandedBytes != null) {
      options = options.withMaxExpandedBytes(maxExpandedBytes);
    }
    for (Path folder : trustedFolders) {
      options = options.withTrustedFolder(folder);
    }
    return options;
  }

  private Listing read(Discovery found) {
    List<Row> rows = new ArrayList<>();
    try (Progress progress = progress()) {
      progress.show("opening " + file);
      try (Backend k = Backends.open(named(found, backend), BackendOptions.defaults());
          Weights weights = Weights.open(file, options(k))) {
        List<WeightsEntry> entries = weights.entries();
        for (WeightsEntry entry : entries) {
          String position = "tensor " + (rows.size() + 1) + " of " + entries.size();
          rows.add(
              new Row(
                  entry,
                  entry.dtype().map(unused -> summarize(weights, entry, k, progress, position))));
        }
        return new Listing(rows, weights.omitted());
      }
    }
  }

  /** One line for each reason, since a graph that is not frozen may have hundreds of variables. */
  private void warnOfOmitted(Map<String, String> omitted) {
    omitted.keySet().stream()
        .collect(groupingBy(omitted::get, LinkedHashMap::new, joining("', '", "'", "'")))
        .forEach((reason, names) -> warn("omitted " + names + ": " + reason));
  }

  private static Summary summarize(
      Weights weights, WeightsEntry entry, Backend k, Progress progress, String position) {
    progress.show(position + ", loading: " + entry.name());
    try (Tensor tensor = weights.load(entry.name(), k)) {
      long size = tensor.shape().size();
      return Summary.of(
          tensor,
          done -> progress.update(position + ", " + 100 * done / size + "%: " + entry.name()));
    }
  }

  private static void printTsv(List<Row> rows, PrintWriter out) {
    out.println("tensor\tdtype\tshape\tsha256");
    for (Row row : rows) {
      out.println(
          String.join(
              "\t",
              Text.printable(row.entry().name()),
              Text.printable(row.entry().storedType()),
              Text.dims(row.entry().shape().toLongArray()),
              row.summary().map(Summary::sha256).orElse("-")));
    }
  }

  private static void printTable(List<Row> rows, PrintWriter out) {
    Table table =
        new Table()
            .row("tensor", "dtype", "shape", "mean", "deviation", "min", "max", "non-finite");
    for (Row row : rows) {
      WeightsEntry entry = row.entry();
      table.row(
          Stream.of(entry.name(), entry.storedType(), entry.shape().toString()),
          row.summary().stream().flatMap(InspectCommand::statistics));
    }
    table.print(out);
    long values = rows.stream().mapToLong(row -> row.entry().shape().size()).sum();
    out.println();
    out.println("tensors: " + rows.size() + ", values: " + values);
  }

  private static Stream<String> statistics(Summary summary) {
    return Stream.concat(
        Stream.of(summary.mean(), summary.deviation(), summary.min(), summary.max())
            .map(value -> Text.number(value, DIGITS)),
        Stream.of(Long.toString(summary.nonFinite())));
  }
}
