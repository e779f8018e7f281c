package org.isotensor.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import org.isotensor.cli.Comparison.Computed;
import org.isotensor.cli.Comparison.Created;
import org.isotensor.cli.Comparison.Trained;
import org.isotensor.spi.BackendProvider;

/** Prints a comparison for programs. */
final class ComparisonJson {
  private final Comparison comparison;
  private final JsonGenerator json;

  private ComparisonJson(Comparison comparison, JsonGenerator json) {
    this.comparison = comparison;
    this.json = json;
  }

  static void print(Comparison comparison, PrintWriter out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).useDefaultPrettyPrinter();
      new ComparisonJson(comparison, json).write();
    }
    out.println();
  }

  private void write() throws IOException {
    json.writeStartObject();
    json.writeBooleanField("agree", comparison.differences().isEmpty());
    json.writeStringField("seed", comparison.seed().toString());
    json.writeFieldName("shape");
    json.writeArray(comparison.shape().toLongArray(), 0, comparison.shape().rank());
    json.writeObjectFieldStart("engines");
    for (BackendProvider engine : comparison.engines()) {
      json.writeStringField(engine.name(), engine.engineVersion());
    }
    json.writeEndObject();
    json.writeObjectFieldStart("creation");
    for (Created row : comparison.created()) {
      json.writeObjectFieldStart(row.op().toString());
      finishRow(row.agrees(), engine -> writeSummary(row.results().get(engine)));
    }
    json.writeEndObject();
    json.writeObjectFieldStart("compute");
    for (Computed row : comparison.computed()) {
      json.writeObjectFieldStart(row.op().name());
      finishRow(row.agrees(), engine -> writeDeviation(row.results().get(engine)));
    }
    json.writeEndObject();
    json.writeObjectFieldStart("training");
    json.writeNumberField("steps", Training.STEPS);
    json.writeStringField("known", Training.KNOWN_DIGEST);
    finishRow(comparison.trainingAgrees(), engine -> writeRuns(comparison.trained().get(engine)));
    json.writeEndObject();
  }

  private void finishRow(boolean agrees, Result result) throws IOException {
    json.writeBooleanField("agree", agrees);
    json.writeObjectFieldStart("results");
    for (int engine = 0; engine < comparison.engines().size(); engine++) {
      json.writeObjectFieldStart(comparison.engines().get(engine).name());
      result.write(engine);
      json.writeEndObject();
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writeSummary(Summary summary) throws IOException {
    json.writeNumberField("count", summary.shape().size());
    writeNumber("mean", summary.mean());
    writeNumber("deviation", summary.deviation());
    writeNumber("min", summary.min());
    writeNumber("max", summary.max());
    json.writeStringField("sha256", summary.sha256());
  }

  private void writeDeviation(Optional<Deviation> deviation) throws IOException {
    if (deviation.isPresent()) {
      writeNumber("largestDifference", deviation.get().largest());
      json.writeStringField("violation", deviation.get().violation().orElse(null));
    }
  }

  private void writeRuns(Trained trained) throws IOException {
    writeRun("off", trained.off());
    writeRun("on", trained.on());
  }

  private void writeRun(String mode, Training.Result result) throws IOException {
    json.writeObjectFieldStart(mode);
    writeNumber("loss", result.loss());
    json.writeStringField("sha256", result.sha256());
    json.writeEndObject();
  }

  private void writeNumber(String name, double value) throws IOException {
    if (Double.isFinite(value)) {
      json.writeNumberField(name, value);
    } else {
      json.writeNullField(name);
    }
  }

  private interface Result {
    void write(int engine) throws IOException;
  }
}
