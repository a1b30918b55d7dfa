package dev.weir.engine.connector.file;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the data files that a {@code 'path'} option stands for. */
public final class FileListing {
    private static final Pattern FILE_SCHEME = Pattern.compile("^file:(//(localhost)?(?=/))?");
    private static final Pattern OTHER_SCHEME = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]+://");

    private FileListing() {}

    /** Takes a plain path or a {@code file:} one. As in Flink, neither is percent-encoded. */
    public static Path resolve(String path) {
        String local = FILE_SCHEME.matcher(path).replaceFirst("");
        if (OTHER_SCHEME.matcher(local).find()) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "Weir reads files from a mounted file system only.")
                    .withHint("Mount or copy the files, and give their local path as 'path'.");
        }
        try {
            return Path.of(local);
        } catch (InvalidPathException e) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "The 'path' is not valid: " + e.getReason() + ".", e);
        }
    }

    /** The file itself, or all below a folder in name order, but for names that start with '.' or '_'. */
    public static List<Path> list(String path) {
        Path root = resolve(path);
        if (Files.notExists(root)) {
            throw new WeirException(ErrorCode.UNDEFINED_FILE, "There is no file or folder " + root + ".")
                    .withHint(nearSibling(root));
        }
        if (!Files.isDirectory(root)) {
            return List.of(root);
        }
        List<Path> files = new ArrayList<>();
        var visitor = new SimpleFileVisitor<Path>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !isHidden(file)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            /** Writers rename files while the folder is listed, and a link may lead back to a folder already seen. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                if (isHidden(file) || e instanceof NoSuchFileException || e instanceof FileSystemLoopException) {
                    return FileVisitResult.CONTINUE;
                }
                throw e;
            }

            private boolean isHidden(Path path) {
                String name = String.valueOf(path.getFileName());
                return !path.equals(root) && (name.startsWith(".") || name.startsWith("_"));
            }
        };
        try {
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
        } catch (IOException e) {
            throw FileFaults.of(root, e);
        }
        files.sort(Comparator.comparing(Path::toString));
        return files;
    }

    /** The file, if it exists, and those beside it whose names rotation may have made from its own. */
    static List<Path> withRotations(Path file) throws IOException {
        try (Stream<Path> siblings = Files.list(file.toAbsolutePath().getParent())) {
            return siblings.filter(other -> other.equals(file) || RotatedNames.mayComeFrom(other, file))
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        } catch (NoSuchFileException e) {
            return list(file.toString());
        }
    }

    private static @Nullable String nearSibling(Path missing) {
        Path folder = missing.getParent();
        String[] names = folder == null ? null : folder.toFile().list();
        return names == null ? null : Suggestions.didYouMean(String.valueOf(missing.getFileName()), List.of(names));
    }
}
