package io.lutra.pipeline;

import io.lutra.pipeline.TableSpec.Field;
import io.lutra.pipeline.TableSpec.Kind;

/** What an entry asks of one field. Numbers are unsigned, and at most 64 bits wide. */
public sealed interface Match {
  boolean test(long actual);

  boolean fits(Field field);

  boolean matchesAnything(Field field);

  record Exact(long value) implements Match {
    @Override
    public boolean test(long actual) {
      return actual == value;
    }

    @Override
    public boolean fits(Field field) {
      return field.kind() == Kind.EXACT && TableSpec.fits(value, field.bits());
    }

    @Override
    public boolean matchesAnything(Field field) {
      return false;
    }
  }

  /** Both ends are included. */
  record Range(long low, long high) implements Match {
    @Override
    public boolean test(long actual) {
      return low <= actual && actual <= high;
    }

    @Override
    public boolean fits(Field field) {
      return field.kind() == Kind.RANGE && low >= 0 && low <= high && high <= field.maxValue();
    }

    @Override
    public boolean matchesAnything(Field field) {
      return low == 0 && high == field.maxValue();
    }
  }

  record Ternary(long value, long mask) implements Match {
    @Override
    public boolean test(long actual) {
      return (actual & mask) == value;
    }

    @Override
    public boolean fits(Field field) {
      return field.kind() == Kind.TERNARY
          && TableSpec.fits(mask, field.bits())
          && (value & ~mask) == 0;
    }

    @Override
    public boolean matchesAnything(Field field) {
      return mask == 0;
    }
  }
}
