package org.isotensor.internal.facade;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.GridIndexing;
import org.isotensor.Tensor;
import org.isotensor.internal.ops.Grids;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.transfer.Ranges;

/** Implements {@link org.isotensor.BackendGrids}. */
interface GridCalls extends Backend, Core.Holder {
  @Override
  default Tensor eye(long rows, long columns, long diagonal, DType dtype) {
    return Grids.eye(core(), rows, columns, diagonal, dtype);
  }

  @Override
  default Tensor linspace(double start, double stop, long count, DType dtype) {
    return Ranges.linspace(core(), start, stop, count, dtype);
  }

  @Override
  default List<Tensor> meshgrid(List<Tensor> vectors, GridIndexing indexing) {
    return Grids.meshgrid(core(), vectors, indexing);
  }

  @Override
  default List<Tensor> broadcastTogether(List<Tensor> tensors) {
    return Grids.broadcastTogether(core(), tensors);
  }
}
