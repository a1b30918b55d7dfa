package dev.weir.server.script;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;

/** How {@code weir run} prints a result. */
public enum ResultStyle {
    CSV,
    TABLE;

    /** @param csv the result with its header, as PostgreSQL's COPY writes it */
    public void print(Reader csv, Writer out) throws IOException {
        if (this == CSV) {
            csv.transferTo(out);
        } else {
            TablePrinter.print(csv, out);
        }
    }
}
