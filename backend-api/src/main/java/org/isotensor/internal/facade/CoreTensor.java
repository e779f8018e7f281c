package org.isotensor.internal.facade;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.memory.Owner;
import org.isotensor.internal.memory.Storage;
import org.isotensor.internal.ops.ActivationOps;
import org.isotensor.internal.ops.ArithmeticOps;
import org.isotensor.internal.ops.ArrangementOps;
import org.isotensor.internal.ops.AttentionOps;
import org.isotensor.internal.ops.BitwiseOps;
import org.isotensor.internal.ops.ContractionOps;
import org.isotensor.internal.ops.ConvolutionOps;
import org.isotensor.internal.ops.DataOps;
import org.isotensor.internal.ops.FunctionOps;
import org.isotensor.internal.ops.IndexingOps;
import org.isotensor.internal.ops.JoinOps;
import org.isotensor.internal.ops.LinearOps;
import org.isotensor.internal.ops.LogicOps;
import org.isotensor.internal.ops.LossOps;
import org.isotensor.internal.ops.MatmulOps;
import org.isotensor.internal.ops.MovementOps;
import org.isotensor.internal.ops.NormalizationOps;
import org.isotensor.internal.ops.OrderOps;
import org.isotensor.internal.ops.PoolingOps;
import org.isotensor.internal.ops.ReductionOps;
import org.isotensor.internal.ops.ResizeOps;
import org.isotensor.internal.ops.ScatterOps;
import org.isotensor.internal.ops.ShapeOps;
import org.isotensor.internal.ops.SliceOps;
import org.isotensor.internal.ops.SortingOps;
import org.isotensor.internal.ops.SpecialFunctionOps;
import org.isotensor.internal.ops.StatisticsOps;
import org.isotensor.internal.ops.TrigonometryOps;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.transfer.TensorText;

/** The tensor that users get: a value, with every family of operations. */
final class CoreTensor extends Value
    implements ActivationOps,
        ArithmeticOps,
        ArrangementOps,
        AttentionOps,
        BitwiseOps,
        ContractionOps,
        ConvolutionOps,
        DataOps,
        FunctionOps,
        IndexingOps,
        JoinOps,
        LinearOps,
        LogicOps,
        LossOps,
        MatmulOps,
        MovementOps,
        NormalizationOps,
        OrderOps,
        PoolingOps,
        ReductionOps,
        ResizeOps,
        ScatterOps,
        ShapeOps,
        SliceOps,
        SortingOps,
        SpecialFunctionOps,
        StatisticsOps,
        TrigonometryOps {

  CoreTensor(String op, Core core, Storage storage, DType dtype, Shape shape, Owner owner) {
    super(op, core, storage, dtype, shape, owner);
  }

  @Override
  public String toString() {
    return TensorText.of(this);
  }
}
