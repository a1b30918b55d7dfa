package dev.weir.planner.flink;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/**
 * A field that Flink or Calcite gives no access to.
 *
 * @param owners the classes that have it, against which a test checks its name and type
 */
public record PrivateField<T>(String name, List<Class<?>> owners) {
    static <T> PrivateField<T> field(String name, Class<?>... owners) {
        return new PrivateField<>(name, List.of(owners));
    }

    public T of(Object owner) {
        return Objects.requireNonNull(orNull(owner), name);
    }

    @SuppressWarnings("unchecked")
    public @Nullable T orNull(Object owner) {
        try {
            return (T) in(owner).get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    public void set(Object owner, @Nullable T value) {
        try {
            in(owner).set(owner, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Only a listed owner will do, so that the test leaves no use unchecked. */
    private Field in(Object owner) {
        Class<?> listed = owners.stream()
                .filter(type -> type.isInstance(owner))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(owner.getClass() + " is not listed for " + name));
        return FieldUtils.getField(listed, name, true);
    }
}
