package org.isotensor.examples.transformer;

import java.nio.file.Files;
import java.nio.file.Path;
import org.isotensor.Backend;
import org.isotensor.examples.ReproducibleRunTestBase;
import org.isotensor.random.Seed;

/**
 * The example's transformer, with dropout and AdamW. Even the short run shuffles its text twice.
 */
class ReproducibleTransformerTest extends ReproducibleRunTestBase {
  ReproducibleTransformerTest() {
    super(
        new KnownRun(10, "5d7299bdcd8338be36686a0f1a8ca0cf7dd483daef94fb2120723efa55182a76"),
        new KnownRun(1000, "f4b3e9b1427b16221398631ea9bca847902e41f30764ce47783c3c588036bbd7"));
  }

  @Override
  protected String train(Backend k, Path checkpoint, int steps) {
    Corpus corpus = LanguageModelTest.CORPUS;
    try (LanguageModel model =
        Files.exists(checkpoint)
            ? LanguageModel.resume(k, Transformer.TINY, corpus, checkpoint)
            : LanguageModel.start(k, Transformer.TINY, corpus, Seed.of(42))) {
      for (int i = 0; i < steps; i++) {
        model.trainer().step();
      }
      model.save(checkpoint);
      return model.digest();
    }
  }
}
