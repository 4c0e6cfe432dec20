package dev.cpwl.check;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The ways to change a value in one place: a length, an order, an index, a count or a sign. It
 * looks inside records, collections, arrays and optionals, and inside the few classes that evidence
 * is built from. Any other object, such as a token from the checker, stays whole.
 */
final class Mutations {
  private Mutations() {}

  /** A changed value. It is built on demand, since a constructor may reject it. */
  record Mutant<T>(String place, Supplier<T> build) {
    <U> Mutant<U> inside(String outer, Function<T, U> rebuild) {
      return new Mutant<>(outer + place, () -> rebuild.apply(build.get()));
    }
  }

  private record Term(int variable, BigFraction weight) {}

  private record AffineFields(List<Term> terms, BigFraction constant) {}

  private record RowFields(BigInteger[] entries, BigInteger denominator) {}

  private record BoxFields(double[] low, double[] high) {}

  private record RoundedFields(boolean contradiction, int[] indices, double[] multipliers) {}

  private record Entry(Object key, Object value) {}

  @SuppressWarnings("unchecked") // Each mutant has the declared type of what it replaces.
  static <T> List<Mutant<T>> of(T value) {
    return mutants(value).map(mutant -> mutant.inside("", changed -> (T) changed)).toList();
  }

  private static Stream<Mutant<Object>> mutants(Object value) {
    if (value instanceof Record fields) {
      return ofRecord(fields);
    } else if (value instanceof List<?> list) {
      return ofList(list);
    } else if (value instanceof Set<?> set) {
      return via(List.copyOf(set), HashSet::new);
    } else if (value instanceof Map<?, ?> map) {
      return via(
          map.entrySet().stream().map(own -> new Entry(own.getKey(), own.getValue())).toList(),
          Mutations::toMap);
    } else if (value instanceof Optional<?> optional) {
      return via(optional.stream().toList(), list -> list.stream().findFirst());
    } else if (value.getClass().isArray()) {
      return via(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList(),
          list -> toArray(list, value.getClass().getComponentType()));
    }
    return Stream.concat(
        ofClass(value),
        neighbours(value)
            .filter(other -> !other.equals(value))
            .distinct()
            .map(other -> new Mutant<Object>(" = " + other, () -> other)));
  }

  private static Stream<Mutant<Object>> ofClass(Object value) {
    if (value instanceof Affine form) {
      return ofAffine(form);
    } else if (value instanceof Row row) {
      return via(
          new RowFields(row.entries(), row.denominator()),
          fields -> Row.of(fields.entries, fields.denominator));
    } else if (value instanceof Box box) {
      return via(
          new BoxFields(
              IntStream.range(0, box.dimension()).mapToDouble(box::low).toArray(),
              IntStream.range(0, box.dimension()).mapToDouble(box::high).toArray()),
          fields -> Box.of(fields.low, fields.high));
    } else if (value instanceof Farkas.Rounded own) {
      return via(
          new RoundedFields(own.isContradiction(), own.indices(), own.multipliers()),
          fields -> new Farkas.Rounded(fields.contradiction, fields.indices, fields.multipliers));
    }
    return Stream.empty();
  }

  private static Stream<?> neighbours(Object value) {
    if (value instanceof Integer n) {
      return Stream.of(n - 1, n + 1, -n, 0, -1, n + 100, Integer.MIN_VALUE, Integer.MAX_VALUE);
    } else if (value instanceof Long n) {
      return Stream.of(n - 1, n + 1, -n, 0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE);
    } else if (value instanceof Double x) {
      return Stream.of(
          x - 1,
          x + 1,
          -x,
          x / 2,
          0.0,
          Math.nextDown(x),
          Double.MIN_VALUE,
          Double.MAX_VALUE,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          Double.NaN);
    } else if (value instanceof BigInteger n) {
      return Stream.of(
          n.subtract(BigInteger.ONE),
          n.add(BigInteger.ONE),
          n.negate(),
          BigInteger.ZERO,
          n.shiftLeft(1100));
    } else if (value instanceof BigFraction x) {
      return Stream.of(x.subtract(1), x.add(1), x.negate(), x.divide(-2), BigFraction.ZERO);
    } else if (value instanceof Boolean truth) {
      return Stream.of(!truth);
    }
    return value instanceof Enum<?> constant
        ? Arrays.stream(constant.getDeclaringClass().getEnumConstants())
        : Stream.empty();
  }

  private static Stream<Mutant<Object>> ofAffine(Affine form) {
    List<Term> terms =
        IntStream.range(0, form.size())
            .mapToObj(term -> new Term(form.variable(term), form.weight(term)))
            .toList();
    int next = form.variables().max().orElse(-1) + 1;
    return Stream.concat(
        Stream.of(
            new Mutant<>(
                " with one more variable",
                () -> Affine.sum().add(form).add(BigFraction.ONE, next).build())),
        via(
            new AffineFields(terms, form.constant()),
            fields -> {
              Affine.Sum sum = Affine.sum().add(fields.constant);
              fields.terms.forEach(term -> sum.add(term.weight, term.variable));
              return sum.build();
            }));
  }

  private static Stream<Mutant<Object>> ofList(List<?> list) {
    List<Mutant<Object>> all = new ArrayList<>();
    if (list.size() > 1) {
      all.add(edited(list, " emptied", List::clear));
    }
    for (int index = 0; index < list.size(); index++) {
      int i = index;
      String at = "[" + i + "]";
      all.add(edited(list, at + " dropped", copy -> copy.remove(i)));
      all.add(edited(list, at + " repeated", copy -> copy.add(i, list.get(i))));
      if (i > 0) {
        all.add(edited(list, at + " moved forward", copy -> Collections.swap(copy, i - 1, i)));
        all.add(edited(list, at + " as the one before", copy -> copy.set(i, list.get(i - 1))));
      }
      mutants(list.get(i))
          .forEach(
              own -> all.add(edited(list, at + own.place, copy -> copy.set(i, own.build.get()))));
    }
    return all.stream();
  }

  private static Mutant<Object> edited(List<?> list, String place, Consumer<List<Object>> edit) {
    return new Mutant<>(
        place,
        () -> {
          List<Object> copy = new ArrayList<>(list);
          edit.accept(copy);
          return copy;
        });
  }

  private static Stream<Mutant<Object>> ofRecord(Record value) {
    RecordComponent[] components = value.getClass().getRecordComponents();
    Object[] fields = Arrays.stream(components).map(own -> read(own, value)).toArray();
    List<Mutant<Object>> all = new ArrayList<>();
    for (int index = 0; index < fields.length; index++) {
      int i = index;
      Function<Object, Object> rebuild =
          changed -> {
            Object[] arguments = fields.clone();
            arguments[i] = changed;
            return construct(value.getClass(), arguments);
          };
      Stream.ofNullable(fields[i])
          .flatMap(Mutations::mutants)
          .forEach(own -> all.add(own.inside("." + components[i].getName(), rebuild)));
    }
    return all.stream();
  }

  /** The mutants of a value that is taken apart into a view, and put together again from one. */
  private static <V> Stream<Mutant<Object>> via(V view, Function<V, Object> rebuild) {
    return of(view).stream().map(mutant -> mutant.inside("", rebuild));
  }

  private static Object toMap(List<Entry> entries) {
    Map<Object, Object> map = new HashMap<>();
    entries.forEach(entry -> map.put(entry.key, entry.value));
    return map;
  }

  private static Object toArray(List<?> elements, Class<?> type) {
    Object array = Array.newInstance(type, elements.size());
    IntStream.range(0, elements.size()).forEach(i -> Array.set(array, i, elements.get(i)));
    return array;
  }

  private static Object read(RecordComponent component, Record value) {
    try {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      return accessor.invoke(value);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(component.toString(), e);
    }
  }

  /** The model's records refuse bad arguments in their own way, before the checker sees them. */
  private static Object construct(Class<?> type, Object[] arguments) {
    try {
      Constructor<?> canonical =
          type.getDeclaredConstructor(
              Arrays.stream(type.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
      canonical.setAccessible(true);
      return canonical.newInstance(arguments);
    } catch (InvocationTargetException e) {
      Throwable cause = e.getCause();
      if (cause instanceof Rejection
          || (cause instanceof IllegalArgumentException
              && type.getName().startsWith(Affine.class.getPackageName()))) {
        throw new Rejection(cause.toString());
      }
      throw new IllegalStateException(type.getSimpleName() + " throws " + cause, e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type.getName(), e);
    }
  }
}
