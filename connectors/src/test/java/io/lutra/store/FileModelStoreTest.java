package io.lutra.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.model.Catalogue;
import io.lutra.model.CatalogueFormat;
import io.lutra.pipeline.RandomModels;
import io.lutra.rollout.RolloutState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileModelStoreTest {
  private static final Catalogue CATALOGUE = RandomModels.catalogue(RandomModels.EVERY_KIND, 1);

  @TempDir Path folder;

  private FileModelStore store() {
    return new FileModelStore(folder.resolve("new store").toString());
  }

  @Test
  void aVersionComesBackWholeAndIsNeverOverwritten() throws IOException {
    assertThat(store().versions()).isEmpty();
    store().save(7, CATALOGUE);

    assertThatThrownBy(() -> store().save(7, RandomModels.catalogue(RandomModels.EVERY_KIND, 2)))
        .isInstanceOf(IOException.class);
    assertThat(CatalogueFormat.encode(store().load(7)))
        .isEqualTo(CatalogueFormat.encode(CATALOGUE));
    assertThat(folder.resolve("new store").toFile().list())
        .containsExactly("catalogue-0000000007.lutra");
  }

  @Test
  void aDamagedFileIsNamed() throws IOException {
    store().save(1, CATALOGUE);
    Path file = folder.resolve("new store/catalogue-0000000001.lutra");
    Files.writeString(file, Files.readString(file).replace("\"dos\"", "\"dns\""));

    assertThatThrownBy(() -> store().load(1))
        .hasMessageContainingAll("catalogue-0000000001.lutra", "checksum");
  }

  @Test
  void theLatestRolloutIsReadAndOldOnesAreRemoved() throws IOException {
    assertThat(store().loadRollout()).isEmpty();
    RolloutState latest = RolloutState.EMPTY;
    for (long version = 1; version <= 12; version++) {
      var trial = new RolloutState.Trial(version + 1, RolloutState.Phase.CANARY, "s1", 5);
      latest =
          new RolloutState(
              version, List.of(version - 1), Optional.of(trial), false, version + 1, List.of("id"));
      store().saveRollout(latest);
    }

    assertThat(store().loadRollout()).contains(latest);
    assertThat(folder.resolve("new store").toFile().list()).hasSize(3);
  }
}
