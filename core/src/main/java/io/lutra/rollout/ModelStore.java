package io.lutra.rollout;

import io.lutra.fleet.CatalogueSource;
import io.lutra.model.Catalogue;
import java.io.IOException;
import java.util.NavigableSet;
import java.util.Optional;

/**
 * Durable catalogues by version, and the record of which are live. Each write is whole or absent.
 */
public interface ModelStore extends CatalogueSource {
  NavigableSet<Long> versions() throws IOException;

  /** Fails if the version exists. */
  void save(long version, Catalogue catalogue) throws IOException;

  void delete(long version) throws IOException;

  Optional<RolloutState> loadRollout() throws IOException;

  void saveRollout(RolloutState state) throws IOException;
}
