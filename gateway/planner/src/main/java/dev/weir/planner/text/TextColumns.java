package dev.weir.planner.text;

import dev.weir.engine.pgtype.TypedColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.planner.utils.ShortcutUtils;
import org.jspecify.annotations.Nullable;

/** Which columns of a node's inputs are an ordinary table's own and read as text, and what their PostgreSQL types are. */
public final class TextColumns {
    /** A catalog that knows the PostgreSQL types of its ordinary tables. */
    public interface Types {
        Optional<TypedColumn> typeOf(String schema, String table, String column);
    }

    private final Map<Integer, TypedColumn> byPosition = new HashMap<>();

    private TextColumns() {}

    static TextColumns into(RelNode node) {
        TextColumns input = new TextColumns();
        int offset = 0;
        for (RelNode each : node.getInputs()) {
            int first = offset;
            outOf(each).byPosition.forEach((index, column) -> input.put(first + index, column));
            offset += node instanceof SetOp ? 0 : each.getRowType().getFieldCount();
        }
        return input;
    }

    private static TextColumns outOf(RelNode node) {
        TextColumns input = into(node);
        TextColumns output = new TextColumns();
        for (RelDataTypeField field : node.getRowType().getFieldList()) {
            if (SqlTypeUtil.isCharacter(field.getType())) {
                output.put(field.getIndex(), input.sourceOf(field, node));
            }
        }
        return output;
    }

    private @Nullable TypedColumn sourceOf(RelDataTypeField field, RelNode node) {
        int index = field.getIndex();
        if (node instanceof TableScan scan) {
            List<String> name = scan.getTable().getQualifiedName();
            return ShortcutUtils.unwrapContext(scan)
                                    .getCatalogManager()
                                    .getCatalog(name.get(0))
                                    .orElse(null)
                            instanceof Types types
                    ? types.typeOf(name.get(1), name.get(2), field.getName()).orElse(null)
                    : null;
        } else if (node instanceof Project project) {
            return at(project.getProjects().get(index));
        } else if (node instanceof Aggregate aggregate) {
            return index < aggregate.getGroupCount()
                    ? at(aggregate.getGroupSet().nth(index))
                    : null;
        } else if (node.getInputs().size() == 1) {
            // A filter, a window and the like pass their input's columns on under their names.
            return at(node.getInput(0).getRowType().getFieldNames().indexOf(field.getName()));
        }
        return at(index);
    }

    @Nullable
    TypedColumn at(int position) {
        return byPosition.get(position);
    }

    /** Null unless the expression is just such a column. */
    @Nullable
    TypedColumn at(RexNode value) {
        return SqlTypeUtil.isCharacter(value.getType()) && RexUtil.removeCast(value) instanceof RexInputRef column
                ? at(column.getIndex())
                : null;
    }

    private void put(int position, @Nullable TypedColumn column) {
        if (column != null) {
            byPosition.put(position, column);
        }
    }
}
