package dev.weir.engine.format;

/** Consecutive rows of one file. */
public final class FileRows extends DecodedRows {
    private final String file;
    private final long firstLine;
    private final Cut end;
    private final boolean leavesText;

    FileRows(Rows rows, Layout layout, Columns columns, String file, long firstLine, Cut end, boolean leavesText) {
        super(rows, layout, columns);
        this.file = file;
        this.firstLine = firstLine;
        this.end = end;
        this.leavesText = leavesText;
    }

    @Override
    public String position(int index) {
        return file + ", line " + (firstLine + rows.line(index));
    }

    public Cut end() {
        return end;
    }

    /** Whether the text that has been read goes on after these rows. */
    public boolean leavesText() {
        return leavesText;
    }

    public long estimatedBytes() {
        return rows.estimatedBytes();
    }
}
