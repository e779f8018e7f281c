package org.isotensor.backend.nd4j;

import static org.isotensor.backend.nd4j.Native.OPS;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.isotensor.BackendException;
import org.nd4j.nativeblas.OpaqueContext;

/** The kernels that ND4J calls custom ops. Each keeps its shapes: see {@link ShapeRecords}. */
final class NamedOp {
  /** ND4J lists its ops as {@code name:hash:...;}. */
  private static final Map<String, Long> HASHES =
      Arrays.stream(OPS.getAllCustomOps().split(";"))
          .map(op -> op.split(":"))
          .collect(Collectors.toMap(op -> op[0], op -> Long.valueOf(op[1]), (a, b) -> b));

  private NamedOp() {}

  /** Runs an op into {@code z}, whose shape the op takes on trust. */
  static void run(String name, List<View> inputs, View z, long... integers) {
    long hash = Objects.requireNonNull(HASHES.get(name), name);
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
