package org.isotensor.backend.nd4j;

import static org.isotensor.backend.nd4j.Native.OPS;

import java.util.List;
import java.util.Objects;
import org.isotensor.BackendException;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.OpaqueContext;

/** The kernels that ND4J calls custom ops. */
final class NamedOp {
  private NamedOp() {}

  /** Runs an op into {@code z}, whose shape the op takes on trust. */
  static void run(String name, List<View> inputs, View z, long... integers) {
    long hash =
        Objects.requireNonNull(Nd4j.getExecutioner().getCustomOperations().get(name)).getHash();
    try (Arguments a = Arguments.open()) {
      OpaqueContext context = OPS.createGraphContext(1);
      try {
        for (int i = 0; i < inputs.size(); i++) {
          View x = inputs.get(i);
          OPS.setGraphContextInputBuffer(context, i, a.data(x), a.shape(x), null);
        }
        OPS.setGraphContextOutputBuffer(context, 0, a.data(z), a.shape(z), null);
        OPS.setGraphContextIArguments(context, a.longs(integers), integers.length);
        OPS.ctxShapeFunctionOverride(context, true);
        int status = OPS.execCustomOp2(null, hash, context);
        if (status != 0) {
          Native.check();
          throw new BackendException("nd4j: the op " + name + " failed with status " + status);
        }
      } finally {
        OPS.deleteGraphContext(context);
      }
    }
  }
}
