package dev.cpwl.codegen.loop;

import dev.cpwl.model.ir.Precision;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * All the code for one function.
 *
 * @param shape the kind of code in a few words, such as {@code fused, unrolled}
 * @param outputs for each named output, an entry like that of {@link Role#VALUE} which computes
 *     that output alone; or none. Only for Java source.
 */
public record Unit(
    Precision precision, String shape, Map<Role, Entry> entries, List<Entry> outputs) {
  /** What an entry does, and the arguments that it takes. */
  public enum Role {
    /** {@code (parameters...)} gives the value of a scalar function. Only for the JVM. */
    VALUE,
    /** {@code (inputs, outputs)}, which may be one array. Every unit has it. */
    EVALUATE,
    /** {@code (inputs, outputs, from, to)} evaluates rows of columns. Only for the JVM. */
    BATCH,
    /** {@code (inputs, slopes)}, if the Jacobian was asked for. */
    SLOPES,
    /** {@code (inputs)} gives a truth value, and needs no scratch. Every unit has it. */
    IN_DOMAIN
  }

  public Unit {
    entries = Collections.unmodifiableMap(new EnumMap<>(entries));
    outputs = List.copyOf(outputs);
  }

  public Unit(Precision precision, String shape, Map<Role, Entry> entries) {
    this(precision, shape, entries, List.of());
  }

  /** The routines of all the entries. */
  public List<Routine> roots() {
    return Stream.concat(entries.values().stream(), outputs.stream()).map(Entry::routine).toList();
  }

  public Entry entry(Role role) {
    return Objects.requireNonNull(entries.get(role));
  }

  /** The routines and tables that the entries reach. */
  public Reach reach() {
    return Reach.from(roots());
  }

  /** The bytes of all tables. */
  public long dataBytes() {
    return reach().tables().stream().mapToLong(table -> table.bytes(precision)).sum();
  }
}
