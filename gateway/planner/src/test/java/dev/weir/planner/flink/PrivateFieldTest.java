package dev.weir.planner.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PrivateFieldTest {
    static Stream<Field> constants() {
        return Stream.of(NodeFields.class, PlannerFields.class, ClusterFields.class)
                .flatMap(list -> Stream.of(list.getFields()));
    }

    @ParameterizedTest
    @MethodSource("constants")
    void everyOwnerHasTheFieldWithItsType(Field constant) throws IllegalAccessException {
        var wanted = (PrivateField<?>) constant.get(null);
        Type type = ((ParameterizedType) constant.getGenericType()).getActualTypeArguments()[0];
        assertThat(wanted.owners()).isNotEmpty().allSatisfy(owner -> {
            Field found = FieldUtils.getField(owner, wanted.name(), true);
            assertThat(found).as("%s in %s", wanted.name(), owner).isNotNull();
            assertThat(TypeUtils.getRawType(type, null))
                    .isAssignableFrom(ClassUtils.primitiveToWrapper(found.getType()));
        });
    }
}
