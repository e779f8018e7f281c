package org.isotensor.internal.ops;

import org.isotensor.Tensor;
import org.isotensor.internal.shape.Shapes;

/** The forms in which users call each {@link Statistic}. */
public interface StatisticsOps extends Tensor {

  @Override
  default Tensor prod() {
    return prod(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor prod(int... axes) {
    return CumulativeProducts.PROD.of(this, axes);
  }

  @Override
  default Tensor prodKeepDims() {
    return prodKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor prodKeepDims(int... axes) {
    return CumulativeProducts.PROD.keepingDims(this, axes);
  }

  @Override
  default Tensor variance() {
    return variance(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor variance(int... axes) {
    return Dispersion.variance(0).of(this, axes);
  }

  @Override
  default Tensor varianceKeepDims() {
    return varianceKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor varianceKeepDims(int... axes) {
    return Dispersion.variance(0).keepingDims(this, axes);
  }

  @Override
  default Tensor variance(int[] axes, double correction) {
    return Dispersion.variance(correction).of(this, axes);
  }

  @Override
  default Tensor varianceKeepDims(int[] axes, double correction) {
    return Dispersion.variance(correction).keepingDims(this, axes);
  }

  @Override
  default Tensor std() {
    return std(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor std(int... axes) {
    return Dispersion.std(0).of(this, axes);
  }

  @Override
  default Tensor stdKeepDims() {
    return stdKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor stdKeepDims(int... axes) {
    return Dispersion.std(0).keepingDims(this, axes);
  }

  @Override
  default Tensor std(int[] axes, double correction) {
    return Dispersion.std(correction).of(this, axes);
  }

  @Override
  default Tensor stdKeepDims(int[] axes, double correction) {
    return Dispersion.std(correction).keepingDims(this, axes);
  }

  @Override
  default Tensor logSumExp() {
    return logSumExp(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor logSumExp(int... axes) {
    return LogSumExp.STATISTIC.of(this, axes);
  }

  @Override
  default Tensor logSumExpKeepDims() {
    return logSumExpKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor logSumExpKeepDims(int... axes) {
    return LogSumExp.STATISTIC.keepingDims(this, axes);
  }

  @Override
  default Tensor norm() {
    return norm(2);
  }

  @Override
  default Tensor norm(double order) {
    return norm(order, Shapes.allAxes(shape()));
  }

  @Override
  default Tensor norm(double order, int... axes) {
    return VectorNorm.ofOrder(order).of(this, axes);
  }

  @Override
  default Tensor normKeepDims(double order) {
    return normKeepDims(order, Shapes.allAxes(shape()));
  }

  @Override
  default Tensor normKeepDims(double order, int... axes) {
    return VectorNorm.ofOrder(order).keepingDims(this, axes);
  }

  @Override
  default Tensor all() {
    return all(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor all(int... axes) {
    return Truths.ALL.of(this, axes);
  }

  @Override
  default Tensor allKeepDims() {
    return allKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor allKeepDims(int... axes) {
    return Truths.ALL.keepingDims(this, axes);
  }

  @Override
  default Tensor any() {
    return any(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor any(int... axes) {
    return Truths.ANY.of(this, axes);
  }

  @Override
  default Tensor anyKeepDims() {
    return anyKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor anyKeepDims(int... axes) {
    return Truths.ANY.keepingDims(this, axes);
  }

  @Override
  default Tensor countNonzero() {
    return countNonzero(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor countNonzero(int... axes) {
    return Truths.COUNT.of(this, axes);
  }

  @Override
  default Tensor countNonzeroKeepDims() {
    return countNonzeroKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor countNonzeroKeepDims(int... axes) {
    return Truths.COUNT.keepingDims(this, axes);
  }
}
