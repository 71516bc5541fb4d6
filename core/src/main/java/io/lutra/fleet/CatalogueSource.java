package io.lutra.fleet;

import io.lutra.model.Catalogue;
import java.io.IOException;

/** Finds a catalogue by its version, which never changes meaning. Any thread may call it. */
@FunctionalInterface
public interface CatalogueSource {
  Catalogue load(long version) throws IOException;
}
