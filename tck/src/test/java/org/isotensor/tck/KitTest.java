package org.isotensor.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.isotensor.tck.Harness.execute;

import java.nio.Buffer;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.tck.CheckResult.Status;
import org.isotensor.tck.internal.Catalogue;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class KitTest {
  /** The least that an engine may be: six methods, float32 and int32, rank 4, no hooks. */
  private static class MinimalEngine extends HeapEngine {
    @Override
    public Capabilities capabilities() {
      return Capabilities.of(Set.of(DType.FLOAT32, DType.INT32), 4);
    }

    @Override
    public Block allocate(DType dtype, Shape shape) {
      assertThat(capabilities().dtypes()).contains(dtype);
      assertThat(shape.rank()).isLessThanOrEqualTo(4);
      return super.allocate(dtype, shape);
    }

    @Override
    public Number elementAt(Block block, long... index) {
      return null;
    }

    @Override
    public OptionalLong liveAllocations() {
      return OptionalLong.empty();
    }
  }

  private static Kit kit(Supplier<? extends Engine<?>> engines) {
    // EagerEngineTest runs the checks past 2^24 elements on this kind of engine.
    return Kit.of(Harness.provider(engines), BackendOptions.defaults().withMaxBytes(512L << 20));
  }

  @Test
  void aMinimalEnginePassesWhatItDeclares() {
    List<CheckResult> results = kit(MinimalEngine::new).run();

    assertThat(results).hasSameSizeAs(Catalogue.all());
    assertThat(failures(results)).isEmpty();
    assertThat(
            results.stream()
                .filter(result -> result.status() == Status.NOT_APPLICABLE)
                .map(CheckResult::message))
        .contains(
            "needs float64",
            "needs rank 5",
            "needs the elementAt hook",
            "needs the liveAllocations hook",
            "needs a sampler of the engine's own")
        .noneMatch(message -> message.matches(".*(float32|int32|rank [0-4]).*"));
  }

  @Test
  void anEngineOfFloat32AlonePassesTheFoundation() {
    Kit kit =
        kit(
            () ->
                new MinimalEngine() {
                  @Override
                  public Capabilities capabilities() {
                    return Capabilities.of(Set.of(DType.FLOAT32), 4);
                  }
                });

    assertThat(failures(kit.run("1,2,3.2,3.5,3.6,4,5.1,5.9"))).isEmpty();
    assertThat(kit.histograms()).hasSize(4);
  }

  @Test
  void anEngineCannotSkipACheckByAborting() {
    Kit kit =
        kit(
            () ->
                new EagerEngine() {
                  @Override
                  public void read(Block block, long offset, Buffer target) {
                    Assumptions.abort("not today");
                  }
                });

    assertThat(kit.run("2.1"))
        .isNotEmpty()
        .allSatisfy(
            result -> {
              assertThat(result.status()).isEqualTo(Status.FAILED);
              assertThat(result.message())
                  .startsWith("rule 2.1: ")
                  .contains("unexpected", "not today");
            });
  }

  @Test
  void aStrayExceptionIsNoDetection() {
    Supplier<HeapEngine> throwing =
        () ->
            new HeapEngine() {
              @Override
              public void read(Block block, long offset, Buffer target) {
                throw new NullPointerException("first bad index");
              }
            };

    assertThatThrownBy(() -> Harness.assertCaught("2.1", throwing, "first bad index"))
        .hasMessageContaining("did not catch");
  }

  @Test
  void histogramsFollowTheTheory() {
    List<Histogram> histograms = kit(HeapEngine::new).histograms();

    assertThat(histograms)
        .hasSize(5)
        .allSatisfy(
            histogram -> {
              assertThat(histogram.bins().stream().mapToLong(Histogram.Bin::count).sum())
                  .isEqualTo(1_000_000);
              for (Histogram.Bin bin : histogram.bins()) {
                double scale = 1e6 * (bin.to() - bin.from());
                double expected = bin.theoreticalDensity() * scale;
                assertThat(bin.density() * scale)
                    .isCloseTo(expected, within(5 * Math.sqrt(expected)));
              }
            });
  }

  @Test
  void rulesAreChosenByNumberNotByPrefix() {
    Kit kit = kit(HeapEngine::new);

    assertThat(kit.run(" 2.1, 1.2")).extracting(CheckResult::rule).containsOnly("1.2", "2.1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kit.run("2.99"))
        .withMessageContaining("\"2.99\"");
  }

  @Test
  void theSuiteTellsNotApplicableFromNotRun() {
    List<DynamicTest> tests =
        new BackendVerification<HeapEngine.Block>() {
          @Override
          protected BackendProvider provider() {
            return Harness.provider(MinimalEngine::new);
          }

          @Override
          protected OptionalLong liveAllocations(Engine<HeapEngine.Block> engine) {
            return OptionalLong.of(((HeapEngine) engine).allocations.get() + 1);
          }
        }.specification();

    assertThatThrownBy(() -> execute(tests, "2.1 read and write honour their range, float64"))
        .isInstanceOf(TestAbortedException.class)
        .hasMessage("not applicable: needs float64");
    assertThatThrownBy(
            () -> {
              // This one applies only through the overridden hook.
              execute(tests, "5.1 close frees the engine's memory at once");
              execute(tests, "all ");
            })
        .hasMessageContaining("checks executed")
        .hasMessageEndingWith("but was: <1>");
  }

  private static List<String> failures(List<CheckResult> results) {
    return results.stream()
        .filter(result -> result.status() == Status.FAILED)
        .map(CheckResult::message)
        .toList();
  }
}
