package org.kemiri.io.internal;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.kemiri.KemiriException;

/** Puts failures of the file system into plain words. */
public final class FileErrors {
    private FileErrors() {}

    /** "cannot read FILE: REASON". */
    public static KemiriException reading(Path file, IOException cause) {
        return new KemiriException("cannot read " + file + ": " + reason(cause), cause);
    }

    /** "cannot write FILE: REASON". */
    public static KemiriException writing(Path file, IOException cause) {
        return new KemiriException("cannot write " + file + ": " + reason(cause), cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            return "permission denied";
        } else if (cause instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is a file, not a folder";
        } else if (cause instanceof CharacterCodingException) {
            return "it is not UTF-8 text. Save it as UTF-8";
        } else if (cause instanceof FileSystemException failure && failure.getReason() != null) {
            return failure.getReason();
        }
        return String.valueOf(cause.getMessage());
    }
}
