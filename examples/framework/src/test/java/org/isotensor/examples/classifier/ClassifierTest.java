package org.isotensor.examples.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.examples.framework.Dataset;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassifierTest {
  private static final Seed SEED = Seed.of(42);

  @TempDir Path folder;

  @Test
  void everyEngineLearnsTheDigitsAlongTheSameCurve() throws Exception {
    List<Classifier.Run> runs = new ArrayList<>();
    for (String engine : List.of("java", "nd4j", "tensorflow", "djl")) {
      Classifier.Run run = TrainClassifier.train(engine, null, SEED, 300);
      runs.add(run);
      assertThat(run.accuracy()).as(engine).isGreaterThanOrEqualTo(0.95);
      assertThat(run.distance(runs.get(0), 100)).as(engine).isLessThanOrEqualTo(1e-3);
    }
    assertThat(parse(LossChart.of(runs)).getElementsByTagName("polyline").getLength()).isEqualTo(4);
  }

  @Test
  void anEnginesNameStaysTextInTheChart() throws Exception {
    String svg = LossChart.of(List.of(new Classifier.Run("<b>&%s", List.of(2f, 1f), 0.5)));
    assertThat(parse(svg).getDocumentElement().getTextContent()).contains("<b>&%s: 50.0% held out");
  }

  @Test
  void trainsOnIdxFilesPlainOrGzipped() throws IOException {
    writeIdx(Files.newOutputStream(folder.resolve("train-images-idx3-ubyte")), 3);
    writeIdx(Files.newOutputStream(folder.resolve("train-labels.idx1-ubyte")), 1);
    writeIdx(
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("t10k-images-idx3-ubyte.gz"))),
        3);
    writeIdx(
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("t10k-labels-idx1-ubyte.gz"))),
        1);
    try (Backend k = Backends.open("java")) {
      Dataset data = Mnist.read(k, folder, "t10k");
      assertThat(data.inputs().shape()).isEqualTo(Shape.of(40, 1, 28, 28));
      assertThat(data.slice(7, 8).inputs().toFloatArray())
          .containsExactly(Digits.draw(7, 28, 4, 8, 9, 2));
    }
    assertThat(TrainClassifier.train("java", folder, SEED, 60).accuracy()).isEqualTo(1);
  }

  @Test
  void aMissingOrDamagedIdxFileIsNamed() throws IOException {
    assertThatThrownBy(() -> TrainClassifier.train("java", folder, SEED, 1))
        .hasMessageContaining("no file train-images-idx3-ubyte");
    Path file = Files.writeString(folder.resolve("train-images-idx3-ubyte"), "<html>");
    assertThatThrownBy(() -> TrainClassifier.train("java", folder, SEED, 1))
        .hasMessageContainingAll(file.toString(), "not an IDX file");
    Files.write(
        file, ByteBuffer.allocate(16).putInt(0x803).putInt(5).putInt(28).putInt(28).array());
    assertThatThrownBy(() -> TrainClassifier.train("java", folder, SEED, 1))
        .hasMessageContainingAll(file.toString(), "cut short");
  }

  /** Writes the ten digits four times: as images for rank 3, as labels for rank 1. */
  private static void writeIdx(OutputStream file, int rank) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(16 + 40 * 784).putInt(0x800 + rank).putInt(40);
    if (rank == 3) {
      bytes.putInt(28).putInt(28);
    }
    for (int i = 0; i < 40; i++) {
      for (float value : rank == 3 ? Digits.draw(i % 10, 28, 4, 8, 9, 2) : new float[] {i % 10}) {
        bytes.put((byte) (int) (rank == 3 ? 255 * value : value));
      }
    }
    try (file) {
      file.write(bytes.array(), 0, bytes.position());
    }
  }

  private static org.w3c.dom.Document parse(String svg) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(svg.getBytes(StandardCharsets.UTF_8)));
  }
}
