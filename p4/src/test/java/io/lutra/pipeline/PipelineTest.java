package io.lutra.pipeline;

import static io.lutra.pipeline.RandomModels.EVERY_KIND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.feature.CounterSettings;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchCounters;
import io.lutra.input.BadInputException;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.Lut;
import io.lutra.model.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PipelineTest {
  private final Pipeline pipeline = Pipeline.of(EVERY_KIND);
  private final Catalogue catalogue = RandomModels.catalogue(EVERY_KIND, 1);

  @Test
  void noTableNameIsPartOfAnother() {
    var shape = (CascadeShape) EVERY_KIND.shape("cascade");
    List<Shape> shapes =
        Stream.of("a", "aa", "a_a", "lutra", "live", "model", "policy", "lut_000")
            .<Shape>map(name -> new CascadeShape(name, shape.inputs(), shape.tables()))
            .toList();
    for (Pipeline each : List.of(pipeline, Pipeline.of(new Layout(null, null, shapes)))) {
      List<String> names = each.tables().stream().map(TableSpec::name).toList();
      for (String name : names) {
        assertThat(names).filteredOn(other -> other.contains(name)).containsExactly(name);
      }
      assertThat(Pipeline.residentModels(names.stream().map(name -> "pipe." + name).toList()))
          .isEqualTo(each.layout().names());
    }
  }

  @Test
  void aHostsTablesAreNotTakenForModels() {
    assertThat(Pipeline.residentModels(List.of("port_map", "notlutra.model.a.lut_000"))).isEmpty();
  }

  @Test
  void aResidentModelKeepsItsLayoutId() {
    assertThat(Pipeline.of(EVERY_KIND, List.of("pruned", "single")).models())
        .extracting(ModelTables::id)
        .containsExactly(2, 4);
  }

  @Property(tries = 200, seed = "1")
  void sharesReadBackAsWritten(@ForAll long seed) {
    var random = new Random(seed);
    var draws = new HashMap<String, Integer>();
    int left = Shares.TOTAL;
    for (String model : EVERY_KIND.names()) {
      int[] choices = {0, Math.min(1, left), left, random.nextInt(left + 1)};
      draws.put(model, choices[random.nextInt(choices.length)]);
      left -= draws.get(model);
    }
    var entries =
        new ArrayList<>(
            PlanBank.entries(pipeline, catalogue, new Shares(draws), Policy.DEFAULT, 1));
    entries.addAll(PlanBank.entries(pipeline, catalogue, Shares.allTo("dense"), Policy.DEFAULT, 0));

    assertThat(PlanBank.shares(entries, 1)).isEqualTo(new Shares(draws));
    assertThat(PlanBank.shares(entries, 0)).isEqualTo(Shares.allTo("dense"));
  }

  @Test
  void aPlanForAModelThatIsNotThereIsRefused() {
    Pipeline small = Pipeline.of(EVERY_KIND, List.of("single"));
    Shares dense = Shares.allTo("dense");
    assertThatThrownBy(() -> PlanBank.entries(small, catalogue, dense, Policy.DEFAULT, 0))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no tables for model 'dense'");
    Catalogue defaultOnly = RandomModels.constant(EVERY_KIND, 1);
    assertThatThrownBy(() -> PlanBank.entries(pipeline, defaultOnly, dense, Policy.DEFAULT, 0))
        .hasMessageContaining("the catalogue has no model 'dense'");
  }

  @Test
  void layoutsThatDifferOnlyInTheirCountersAreToldApart() {
    var other = new Layout(new CounterSettings(16, 8, 29), "cascade", EVERY_KIND.models());
    assertThat(Pipeline.of(other).live()).isNotEqualTo(pipeline.live());
    assertThatThrownBy(() -> ModelBank.entries(Pipeline.of(other), catalogue, 0))
        .hasMessageContaining("the models have layout " + Pipeline.fingerprint(EVERY_KIND));
  }

  @Test
  void aConstantFeatureHasOneEntryThatOmitsItsField() {
    TableSpec bins = pipeline.models().get(0).bins().get(0);
    assertThat(ModelBank.entries(pipeline, RandomModels.constant(EVERY_KIND, 1), 1))
        .filteredOn(entry -> entry.table().equals(bins.name()))
        .extracting(TableEntry::key)
        .containsExactly(new TableEntry.Key(bins.name(), Map.of("bank", new Match.Exact(1)), 1));
  }

  @Test
  void thePapersModelHasItsEntriesAndTheyHashApart() {
    var layout = new Layout(null, null, List.of(Layouts.paperCascade(7, 8)));
    var sparse = (Cascade) RandomModels.model(layout.models().get(0), new Random(1));
    List<Lut> whole = sparse.tables().stream().map(t -> new Lut(t.outputs(), Lut.NONE)).toList();
    var model = new Cascade(sparse.shape(), sparse.quantisers(), whole);

    List<TableEntry> entries =
        ModelBank.entries(Pipeline.of(layout), RandomModels.catalogue(layout, List.of(model)), 0)
            .stream()
            .filter(entry -> entry.table().contains(".lut_"))
            .toList();

    assertThat(entries.size()).isEqualTo(458_752);
    assertThat(entries.stream().mapToInt(entry -> entry.key().hashCode()).distinct().count())
        .isGreaterThan(458_000);
  }

  @Test
  void theLiveEntryReadsBackAndLosesOnlyItsDropping() {
    TableEntry entry = new Live(1, 0, Live.MAX_VERSION, true).entry(pipeline);
    assertThat(Live.withoutDropping(entry))
        .isEqualTo(new Live(1, 0, Live.MAX_VERSION, false).entry(pipeline));
    assertThatThrownBy(() -> new Live(0, 0, Live.MAX_VERSION + 1, true))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void cellsBecomeCounters() {
    long[] verdicts = new long[256];
    verdicts[0] = 5;
    verdicts[0xF2] = 7;
    assertThat(Counter.summarise(c -> c == Counter.VERDICTS ? verdicts : new long[] {c.ordinal()}))
        .isEqualTo(
            new SwitchCounters(
                List.of(new SwitchCounters.Cell(0, 0, 5), new SwitchCounters.Cell(15, 2, 7)),
                1,
                2,
                3));
  }
}
