package org.isotensor.backend.tensorflow;

import static org.tensorflow.internal.c_api.global.tensorflow.TF_DeleteStatus;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_GetCode;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_Message;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_NewStatus;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_OK;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_RESOURCE_EXHAUSTED;

import org.isotensor.BackendException;
import org.isotensor.MemoryLimitException;
import org.tensorflow.internal.c_api.TF_Status;

/** The outcome of the last call to the C API. */
final class Status implements AutoCloseable {
  private final TF_Status pointer = TF_NewStatus();

  TF_Status pointer() {
    return pointer;
  }

  void check(String action) {
    int code = TF_GetCode(pointer);
    if (code != TF_OK) {
      String message = "tensorflow: " + action + " failed: " + TF_Message(pointer).getString();
      throw code == TF_RESOURCE_EXHAUSTED
          ? new MemoryLimitException(message)
          : new BackendException(message);
    }
  }

  @Override
  public void close() {
    TF_DeleteStatus(pointer);
  }
}
