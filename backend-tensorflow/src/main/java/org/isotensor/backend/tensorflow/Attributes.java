package org.isotensor.backend.tensorflow;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_OpSetAttrBool;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_OpSetAttrInt;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_OpSetAttrIntList;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_OpSetAttrString;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_OpSetAttrType;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_BFLOAT16;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_BOOL;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_DOUBLE;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_FLOAT;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_HALF;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_INT32;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_INT64;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_INT8;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_UINT8;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.DType;
import org.tensorflow.internal.c_api.TFE_Op;

/**
 * Sets an op's attributes. TensorFlow caches a kernel for each distinct set of them, so data never
 * travels this way.
 */
record Attributes(TFE_Op op) {
  private static final Map<String, ByteBuffer> KEYWORDS = new ConcurrentHashMap<>();

  /** Returns TensorFlow's number for a dtype. */
  static int code(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> TF_FLOAT;
      case FLOAT64 -> TF_DOUBLE;
      case INT32 -> TF_INT32;
      case INT64 -> TF_INT64;
      case BOOL -> TF_BOOL;
      case FLOAT16 -> TF_HALF;
      case BFLOAT16 -> TF_BFLOAT16;
      case INT8 -> TF_INT8;
      case UINT8 -> TF_UINT8;
    };
  }

  Attributes type(String name, DType dtype) {
    TFE_OpSetAttrType(op, name, code(dtype));
    return this;
  }

  Attributes flag(String name) {
    TFE_OpSetAttrBool(op, name, (byte) 1);
    return this;
  }

  Attributes integer(String name, long value) {
    TFE_OpSetAttrInt(op, name, value);
    return this;
  }

  Attributes integers(String name, long... values) {
    TFE_OpSetAttrIntList(op, name, values, values.length);
    return this;
  }

  Attributes keyword(String name, String value) {
    ByteBuffer text =
        KEYWORDS.computeIfAbsent(
            value,
            word -> ByteBuffer.allocateDirect(word.length()).put(0, word.getBytes(US_ASCII)));
    TFE_OpSetAttrString(op, name, new Pointer(text), text.capacity());
    return this;
  }
}
