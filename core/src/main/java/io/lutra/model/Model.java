package io.lutra.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** A trained model as the switch runs it: integers only. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Cascade.class, name = "cascade"),
  @JsonSubTypes.Type(value = IntegerNetwork.class, name = "network")
})
public sealed interface Model permits Cascade, IntegerNetwork {
  Shape shape();

  /** One for each of the shape's inputs. */
  List<Quantiser> quantisers();

  /** A classifier of rows whose values are in the order of {@code columns}. */
  Classifier classifier(List<String> columns);

  /** The table entries that the model takes in one bank, quantisers included. */
  int tableEntries();

  default String name() {
    return shape().name();
  }
}
