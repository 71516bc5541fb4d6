package io.lutra.training;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.data.Dataset;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Input;
import io.lutra.model.Lut;
import io.lutra.model.Quantiser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitTest {
  @Test
  void manyGroupsAreHeldOutWhole() {
    Split split = Split.of(groups(500, 4), 0.2, 1);

    assertThat(groupsOf(split.heldOut()))
        .hasSizeBetween(70, 130)
        .doesNotContainAnyElementsOf(groupsOf(split.training()));
  }

  @Test
  void aFewGroupsAllGiveRowsToBothSides() {
    Split split = Split.of(groups(5, 200), 0.2, 1);

    assertThat(split.holdsRowsOut()).isTrue();
    assertThat(groupsOf(split.heldOut())).hasSize(5).isEqualTo(groupsOf(split.training()));
  }

  @Test
  void aHandfulOfRowsAllTrain() {
    assertThat(Split.of(groups(5, 4), 0.2, 1).holdsRowsOut()).isFalse();
  }

  @Test
  void crossValidationScoresEachGroupOnceAndUnseen() {
    var shape = CascadeShape.tree("normal", List.of(new Input("x", 1, 1)), 2, 4);
    var alwaysNormal =
        new Cascade(
            shape,
            List.of(new Quantiser(new int[1], new int[1])),
            List.of(new Lut(new byte[2], 0)));
    List<List<Integer>> trainedOn = new ArrayList<>();

    var result =
        CrossValidation.of(
            groups(5, 3),
            2,
            Set.of(4),
            part -> {
              trainedOn.add(groupsOf(part));
              return alwaysNormal;
            });

    assertThat(trainedOn).containsExactly(List.of(2, 3, 4), List.of(0, 1, 4));
    assertThat(result.errorsByGroup()).isEqualTo(Map.of(0, 0.0, 1, 3.0, 2, 0.0, 3, 3.0));
    assertThat(result.pooled().scores().accuracy()).isEqualTo(0.5);
  }

  private static Dataset groups(int count, int size) {
    return new Dataset(
        List.of("x"),
        List.of("normal", "attack"),
        IntStream.range(0, count * size)
            .mapToObj(i -> new Dataset.Row(new int[] {i}, i / size % 2, 1, i / size))
            .toList());
  }

  private static List<Integer> groupsOf(Dataset data) {
    return data.rows().stream().map(Dataset.Row::group).distinct().toList();
  }
}
