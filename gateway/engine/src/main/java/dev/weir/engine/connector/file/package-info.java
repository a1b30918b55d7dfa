/**
 * Files that are read once or replayed, and folders that are followed. FileBatches decodes files ahead of their
 * reader. In a followed folder, FolderSurvey finds which file has which FileMark by its content, so that a rotated log
 * counts once, and FolderReader reads what is new. FolderWriter writes the files of an INSERT.
 */
package dev.weir.engine.connector.file;
