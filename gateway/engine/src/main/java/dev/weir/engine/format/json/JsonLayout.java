package dev.weir.engine.format.json;

import dev.weir.engine.format.text.RowScanner;
import dev.weir.engine.format.text.Syntax;
import dev.weir.engine.format.text.TextLayout;
import dev.weir.engine.format.value.Spellings;

/** Rows name their own fields, so every file and message has the same layout. */
record JsonLayout(JsonNames names, Spellings spellings, boolean requiresFields) implements TextLayout {

    @Override
    public RowScanner newScanner(int[] slots) {
        return new JsonScanner(names, slots, spellings);
    }

    @Override
    public boolean needsLineEnds() {
        return false;
    }

    @Override
    public Syntax newSyntax() {
        return new JsonSyntax(spellings, requiresFields);
    }
}
