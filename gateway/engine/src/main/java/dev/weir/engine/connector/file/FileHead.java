package dev.weir.engine.connector.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32;

/**
 * The start of a file's content, decompressed.
 *
 * @param lines four digits of a running checksum for each of the first lines, so that those of a shorter copy are a
 *     prefix
 */
@SuppressWarnings("ArrayRecordComponent")
record FileHead(byte[] bytes, String lines) {
    private static final int LINES = 32;
    private static final int MOST_BYTES = 1 << 20;

    static FileHead of(Path file) throws IOException {
        byte[] first = {};
        StringBuilder lines = new StringBuilder();
        CRC32 checksum = new CRC32();
        int count = 0;
        boolean midLine = false;
        try (InputStream content = FileContent.open(file)) {
            for (int read = 0; count < LINES && read < MOST_BYTES; read += Fingerprint.SAMPLE_BYTES) {
                byte[] block = content.readNBytes(Fingerprint.SAMPLE_BYTES);
                first = read == 0 ? block : first;
                for (int i = 0; i < block.length && count < LINES; i++) {
                    midLine = block[i] != '\n';
                    if (midLine) {
                        checksum.update(block[i]);
                    } else {
                        lines.append(digitsOf(checksum));
                        count++;
                    }
                }
                if (block.length < Fingerprint.SAMPLE_BYTES) {
                    break;
                }
            }
        }
        return new FileHead(first, midLine ? lines + digitsOf(checksum) : lines.toString());
    }

    private static String digitsOf(CRC32 checksum) {
        return HexFormat.of().toHexDigits((short) checksum.getValue());
    }
}
