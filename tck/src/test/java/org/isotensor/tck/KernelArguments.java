package org.isotensor.tck;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;

/** The arguments of a call of any kernel, sorted by their types. */
public final class KernelArguments {
  /**
   * Also those in lists and records. An absent one is null, so that the others keep their place.
   */
  public final List<Operand<?>> operands = new ArrayList<>();

  /** The shapes of the operands, and those that are arguments themselves. */
  public final List<Shape> shapes = new ArrayList<>();

  /** The rest. What a record holds beside an operand, such as its strides, counts as one. */
  public final List<Object> attributes = new ArrayList<>();

  /** The enum constants and booleans among the arguments, also in records. */
  public final List<Object> choices = new ArrayList<>();

  public KernelArguments(Method kernel, Object[] arguments) {
    Class<?>[] types = kernel.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      add(types[i], arguments[i], attributes);
      addChoices(arguments[i]);
    }
  }

  /** Returns all the {@link #choices} that a parameter of this type can hold. */
  public static Stream<Object> choicesOf(Class<?> type) {
    if (type.isRecord() && type != Operand.class) {
      return Stream.of(type.getRecordComponents()).flatMap(part -> choicesOf(part.getType()));
    }
    return type.isEnum()
        ? Stream.of((Object[]) type.getEnumConstants())
        : type == boolean.class ? Stream.of(false, true) : Stream.empty();
  }

  /** Returns the operands that are not absent. */
  public List<Operand<?>> present() {
    return operands.stream().filter(Objects::nonNull).toList();
  }

  private void add(Class<?> type, Object argument, List<Object> rest) {
    if (type == Operand.class) {
      operands.add((Operand<?>) argument);
      if (argument instanceof Operand<?> operand) {
        shapes.add(operand.shape());
      }
    } else if (argument instanceof Shape shape) {
      shapes.add(shape);
    } else if (argument instanceof List<?> list
        && list.stream().anyMatch(KernelArguments::isPart)) {
      list.forEach(part -> add(part == null ? Operand.class : part.getClass(), part, rest));
    } else if (holdsOperand(type)) {
      addComponents(type, argument, rest);
    } else {
      rest.add(argument);
    }
  }

  private void addComponents(Class<?> type, Object record, List<Object> rest) {
    List<Object> layout = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      add(component.getType(), record == null ? null : valueOf(component, record), layout);
    }
    if (!layout.isEmpty()) {
      rest.add(layout.stream().map(KernelArguments::comparable).toList());
    }
  }

  private void addChoices(Object argument) {
    if (argument instanceof Enum || argument instanceof Boolean) {
      choices.add(argument);
    } else if (argument instanceof Record && !(argument instanceof Operand)) {
      Stream.of(argument.getClass().getRecordComponents())
          .forEach(component -> addChoices(valueOf(component, argument)));
    }
  }

  /** Returns an array as a list, which equals another with the same elements. */
  public static Object comparable(Object argument) {
    return argument != null && argument.getClass().isArray()
        ? IntStream.range(0, Array.getLength(argument))
            .mapToObj(i -> Array.get(argument, i))
            .toList()
        : argument;
  }

  private static boolean isPart(Object entry) {
    return entry instanceof Shape || (entry != null && holdsOperand(entry.getClass()));
  }

  private static boolean holdsOperand(Class<?> type) {
    return type == Operand.class
        || (type.isRecord()
            && Stream.of(type.getRecordComponents())
                .anyMatch(component -> holdsOperand(component.getType())));
  }

  private static Object valueOf(RecordComponent component, Object record) {
    try {
      return component.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a record of the SPI is public", e);
    }
  }
}
