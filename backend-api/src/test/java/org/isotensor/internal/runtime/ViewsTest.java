package org.isotensor.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.CoreTestBase;
import org.isotensor.Layout;
import org.isotensor.MemoryLimitException;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.Variable;
import org.junit.jupiter.api.Test;

class ViewsTest extends CoreTestBase {
  private static Tensor counting(Backend backend, long... dims) {
    Shape shape = Shape.of(dims);
    return backend.tensor(IntStream.range(0, (int) shape.size()).asDoubleStream().toArray(), shape);
  }

  private Tensor counting(long... dims) {
    return counting(k, dims);
  }

  private long elementsAllocatedBy(Supplier<?> work) {
    long before = engine.elementsAllocated.get();
    assertThat(work.get()).isNotNull();
    return engine.elementsAllocated.get() - before;
  }

  @Test
  void viewsAndReadingThemAllocateNothing() {
    Tensor x = counting(4, 32);

    assertThat(elementsAllocatedBy(() -> x.transpose().toDoubleArray())).isZero();
    assertThat(elementsAllocatedBy(() -> x.split(1, 2).get(1).toDoubleArray())).isZero();
    assertThat(elementsAllocatedBy(() -> x.broadcastTo(Shape.of(9, 4, 32)).toString())).isZero();
    assertThat(k.liveBytes()).isEqualTo(4 * 32 * 8);
    assertThat(x.transpose().toDoubleArray(Layout.COLUMN_MAJOR)).isEqualTo(x.toDoubleArray());
  }

  @Test
  void aViewIsCopiedOnceForAllItsReshapesAndUsers() {
    Tensor turned = counting(4, 6).transpose();
    Tensor flat = turned.reshape(24);

    assertThat(elementsAllocatedBy(() -> turned.sum(0))).isEqualTo(24 + 4);
    assertThat(elementsAllocatedBy(() -> flat.sum(0))).isEqualTo(1);
    assertValues(flat.slice(0, 0, 5), 0, 6, 12, 18, 1);
  }

  @Test
  void twoTranspositionsGiveTheSourceBack() {
    Tensor x = counting(4, 6);

    assertThat(elementsAllocatedBy(() -> x.transpose().transpose().sum(0))).isEqualTo(6);
  }

  @Test
  void productsCopyNeitherTransposedNorBroadcastOperands() {
    Tensor w = counting(50, 30);
    Tensor queries = counting(4, 8, 1, 6);
    Tensor keys = counting(4, 1, 6, 70);
    Tensor repeated = keys.broadcastTo(Shape.of(4, 8, 6, 70));
    Tensor x = counting(9, 30);

    assertThat(elementsAllocatedBy(() -> x.matmul(w.transpose()))).isEqualTo(9 * 50);
    assertThat(elementsAllocatedBy(() -> queries.matmul(keys))).isEqualTo(4 * 8 * 70);
    assertThat(elementsAllocatedBy(() -> queries.matmul(repeated))).isEqualTo(4 * 8 * 70);
  }

  @Test
  void theGradientOfTransposedWeightsArrivesInTheirOwnLayout() {
    Tensor w = counting(50, 30);
    Tensor x = counting(9, 30);
    Tensor upstream = counting(9, 50);
    try (Tape tape = watching(w)) {
      Tensor turned = w.transpose();
      Tensor y = x.matmul(turned).add(x.matmul(turned));

      Tensor gradient = tape.gradient(y.mul(upstream).sum(), w);

      assertThat(Value.of(gradient).isPending()).isFalse();
      assertValues(gradient, upstream.transpose().matmul(x).mul(2).toDoubleArray());
    }
  }

  @Test
  void elementwiseOperationsReadSlicesAndBroadcastsWhereTheyLie() {
    Tensor x = counting(4, 64);
    Tensor row = counting(64);

    assertThat(elementsAllocatedBy(() -> x.slice(1, 0, 32).neg())).isEqualTo(4 * 32);
    assertThat(elementsAllocatedBy(() -> x.add(row.broadcastTo(x.shape())))).isEqualTo(4 * 64);
  }

  @Test
  void aSliceThatOutlivesItsScopeTakesOnlyItsOwnElementsAlong() {
    Tensor kept;
    try (Scope scope = k.scope()) {
      kept = scope.keep(counting(100, 10).transpose().slice(1, 5, 6));
    }

    assertThat(k.liveBytes()).isEqualTo(10 * 8);
    assertValues(kept.slice(0, 0, 2), 50, 51);
  }

  @Test
  void onlyTheSlicesRemainOnceTheSourceIsClosed() {
    Tensor x = counting(100, 4);
    Tensor row = x.slice(0, 7, 8);
    Tensor column = x.slice(1, 1, 2);

    x.close();

    assertThat(k.liveBytes()).isEqualTo((4 + 100) * 8);
    assertValues(row, 28, 29, 30, 31);
    assertValues(column.slice(0, 0, 2), 1, 5);
  }

  @Test
  void thePartsOfASplitShareTheSourceForAsLongAsAllAreOpen() {
    Tensor x = counting(3, 2);
    List<Tensor> parts = x.split(0, 3);

    assertThat(elementsAllocatedBy(() -> close(x))).isZero();
    parts.get(0).close();

    assertThat(k.liveBytes()).isEqualTo(4 * 8);
    assertValues(parts.get(2), 4, 5);
  }

  private static Tensor close(Tensor x) {
    x.close();
    return x;
  }

  @Test
  void withoutRoomForItsCopyASliceStaysValidAndItsUserIsRefused() {
    try (Backend tight = new TestEngine(false).open(BackendOptions.defaults().withMaxBytes(900))) {
      Tensor x = counting(tight, 100);
      Tensor most = x.slice(0, 10, 100);

      x.close();

      assertThat(most.toDoubleArray()).startsWith(10, 11).hasSize(90);
      assertThatThrownBy(() -> most.cumsum(0).close())
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageStartingWith("cumsum: ");
      most.close();
      assertThat(tight.liveBytes()).isZero();
    }
  }

  @Test
  void anUpdateCopiesASmallViewOfTheVariableRatherThanTheVariable() {
    TestEngine rewritable =
        new TestEngine(false) {
          @Override
          public boolean canRewrite(Object handle) {
            return true;
          }
        };
    try (Backend own = rewritable.open();
        Variable table = own.createVariable(new double[1000], Shape.of(1000))) {
      Tensor before;
      try (Tensor value = table.value()) {
        before = value.slice(0, 1, 3);
      }
      Tensor update = counting(own, 3);
      long allocated = rewritable.elementsAllocated.get();

      table.assignSlice(0, 0, update);

      assertThat(rewritable.elementsAllocated).hasValue(allocated + 2);
      assertValues(before, 0, 0);
      assertValues(table.value().slice(0, 1, 3), 1, 2);
    }
  }

  @Test
  void aVariableThatIsGivenAViewNeverWritesToItsSource() {
    Tensor x = counting(2, 2);
    try (Variable turned = k.createVariable(x.transpose())) {
      turned.assignAdd(x);

      assertValues(x, 0, 1, 2, 3);
      assertValues(turned.value(), 0, 3, 3, 6);
    }
  }

  @Test
  void threadsMayUseAViewWhileItsSourceCloses() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (int round = 0; round < 500; round++) {
        Tensor x = counting(8, 32);
        Tensor view = x.slice(0, 1, 3);
        CyclicBarrier start = new CyclicBarrier(4);
        List<Supplier<Tensor>> uses =
            List.of(
                () -> view.sum(),
                () -> view.reshape(64).cumsum(0),
                () -> view.neg(),
                () -> close(x));
        List<Callable<Double>> tasks =
            uses.stream().<Callable<Double>>map(use -> () -> last(start, use, x)).toList();

        List<Future<Double>> results = threads.invokeAll(tasks);

        assertThat(results).extracting(Future::get).containsExactly(4064.0, 4064.0, -95.0, 0.0);
        view.close();
        assertThat(k.liveBytes()).isZero();
      }
    } finally {
      threads.shutdown();
    }
  }

  private double last(CyclicBarrier start, Supplier<Tensor> use, Tensor source) throws Exception {
    start.await();
    try (Scope unused = k.scope()) {
      Tensor result = use.get();
      double[] values = result.equals(source) ? new double[1] : result.toDoubleArray();
      return values[values.length - 1];
    }
  }
}
