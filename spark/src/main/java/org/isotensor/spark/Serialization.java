package org.isotensor.spark;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.isotensor.Backend;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableStore;
import scala.reflect.ClassTag$;

/** Java's serialization, with which Spark sends functions whatever its serializer is. */
final class Serialization {
  private Serialization() {}

  /** Returns a user's function, unless Spark would fail to send it. */
  static <F extends Serializable> F checked(String op, String name, F function) {
    Objects.requireNonNull(function, op + ": " + name + " is null");
    write(op, name, "captures", function, OutputStream.nullOutputStream());
    return function;
  }

  static byte[] toBytes(String name, Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    write("step", name, "is or holds", value, bytes);
    return bytes.toByteArray();
  }

  /** Spark's reader finds classes through the thread's loader, which has the application's jars. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // Only the caller knows what it wrote.
  static <T> T fromBytes(byte[] bytes) {
    return new JavaSerializer(new SparkConf(false))
        .newInstance()
        .deserialize(ByteBuffer.wrap(bytes), ClassTag$.MODULE$.<T>apply(Object.class));
  }

  private static void write(String op, String name, String verb, Object value, OutputStream to) {
    try (ObjectOutputStream out = new Probe(to)) {
      out.writeObject(value);
    } catch (IOException e) {
      String reason = e instanceof Obstacle ? "it " + verb + " " + e.getMessage() : e.toString();
      throw new IllegalArgumentException(
          op + ": " + name + " cannot be serialized for the executors: " + reason, e);
    }
  }

  private static String describe(Object obstacle) {
    String byPath = "; inside the function, get variables by path from replica.variables()";
    if (obstacle instanceof Variable) {
      return "the Variable " + obstacle + byPath;
    }
    if (obstacle instanceof VariableStore || obstacle instanceof VariableScope) {
      return "a " + obstacle.getClass().getSimpleName() + byPath;
    }
    if (obstacle instanceof Backend) {
      return "a Backend; inside the function, use replica.backend()";
    }
    if (obstacle instanceof Tensor) {
      return "a Tensor; use an array instead, or put the tensor in a variable of the store";
    }
    return "a " + obstacle.getClass().getName() + ", which is not Serializable";
  }

  /** Sees the object that cannot be written, of which the JDK's exception has only the class. */
  private static final class Probe extends ObjectOutputStream {
    Probe(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object object) throws Obstacle {
      if (object == null || object instanceof Serializable) {
        return object;
      }
      throw new Obstacle(describe(object));
    }
  }

  private static final class Obstacle extends NotSerializableException {
    private static final long serialVersionUID = 1;

    Obstacle(String message) {
      super(message);
    }
  }
}
