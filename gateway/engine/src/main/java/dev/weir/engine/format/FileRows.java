package dev.weir.engine.format;

/** Consecutive rows of one file. */
public final class FileRows extends DecodedRows {
    private final String file;
    private final long firstLine;

    FileRows(Rows rows, Layout layout, Columns columns, String file, long firstLine) {
        super(rows, layout, columns);
        this.file = file;
        this.firstLine = firstLine;
    }

    @Override
    public String position(int index) {
        return file + ", line " + (firstLine + rows.line(index));
    }

    public long estimatedBytes() {
        return rows.estimatedBytes();
    }
}
