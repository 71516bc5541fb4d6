package io.lutra.model;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.lutra.input.BadInputException;
import io.lutra.input.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that {@code lutra train} writes. */
public final class ModelFolder {
  public static final String CATALOGUE_FILE = "catalogue.lutra";

  /** A copy of the catalogue's layout, for people to read and to give to other commands. */
  public static final String LAYOUT_FILE = "layout.yaml";

  private ModelFolder() {}

  public static Catalogue read(Path folder) {
    Path file = folder.resolve(CATALOGUE_FILE);
    try {
      return CatalogueFormat.decode(Files.readAllBytes(file));
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    } catch (BadInputException e) {
      throw e.in(file);
    }
  }

  /** The layout of a model folder, or in a layout file. */
  public static Layout readLayout(Path folderOrFile) {
    return Files.isDirectory(folderOrFile)
        ? read(folderOrFile).layout()
        : Yaml.read(folderOrFile, Layout.class);
  }

  public static void write(Path folder, Catalogue catalogue) {
    try {
      Files.createDirectories(folder);
      replace(folder.resolve(LAYOUT_FILE), Yaml.MAPPER.writeValueAsBytes(catalogue.layout()));
      replace(folder.resolve(CATALOGUE_FILE), CatalogueFormat.encode(catalogue));
    } catch (IOException e) {
      throw BadInputException.unusable(folder, e);
    }
  }

  private static void replace(Path file, byte[] content) throws IOException {
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    Files.move(Files.write(partial, content), file, ATOMIC_MOVE);
  }
}
