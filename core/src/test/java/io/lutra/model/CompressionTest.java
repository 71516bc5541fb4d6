package io.lutra.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CompressionTest {
  @Property(seed = "11", tries = 400)
  void changesNoVerdictAndOnlyShrinks(@ForAll long seed) {
    Cascade full = RandomCascades.cascade(new Random(seed));
    Cascade small = Compression.of(full);
    List<String> columns = full.shape().features();
    List<int[]> rows = RandomCascades.everyRow(full.shape());

    assertThat(rows.stream().mapToInt(small.classifier(columns)::classify).toArray())
        .isEqualTo(rows.stream().mapToInt(full.classifier(columns)::classify).toArray());
    assertThat(small.tableEntries()).isLessThan(full.tableEntries());
  }

  @Example
  void mergesCodesThatMakeNoDifference() {
    var shape =
        CascadeShape.tree("pair", List.of(new Input("a", 2, 4), new Input("b", 1, 2)), 2, 4);
    // Only a's last code matters, b never does, and a never gives code 1.
    var full =
        new Cascade(
            shape,
            List.of(
                new Quantiser(new int[] {0, 5, 9}, new int[] {0, 2, 3}),
                new Quantiser(new int[] {0, 7}, new int[] {0, 1})),
            List.of(new Lut(new byte[] {0, 0, 5, 6, 0, 0, 1, 1}, Lut.NONE)));

    Cascade small = Compression.of(full);

    assertThat(small.quantisers().get(0).starts()).containsExactly(0, 9);
    assertThat(small.quantisers().get(1).starts()).containsExactly(0);
    assertThat(small.tables().get(0).entries()).isEqualTo(1);
  }

  @Property(seed = "12", tries = 50)
  void aTraceFollowsTheTablesToTheVerdict(@ForAll long seed) {
    var random = new Random(seed);
    Cascade cascade = Compression.of(RandomCascades.cascade(random));
    List<String> columns = cascade.shape().features();
    int[] row = random.ints(columns.size(), 0, RandomCascades.VALUES).toArray();

    Trace trace = Trace.of(cascade, columns, row);

    assertThat(trace.verdict()).isEqualTo(cascade.classifier(columns).classify(row));
    for (int table = 0; table < trace.tables().size(); table++) {
      Trace.Lookup lookup = trace.tables().get(table);
      int key = 0;
      for (int i = 0; i < lookup.key().size(); i++) {
        key =
            key << cascade.shape().wireBits(cascade.shape().tables().get(table).sources().get(i))
                | lookup.key().get(i);
      }
      assertThat(lookup.output()).isEqualTo(cascade.tables().get(table).output(key));
      assertThat(lookup.hit()).isEqualTo(cascade.tables().get(table).needsEntry(key));
    }
  }
}
