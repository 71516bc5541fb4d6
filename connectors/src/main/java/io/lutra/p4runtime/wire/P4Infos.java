package io.lutra.p4runtime.wire;

import io.lutra.pipeline.Counter;
import io.lutra.pipeline.Mirroring;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.TableSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import p4.config.v1.P4InfoOuterClass.ActionRef;
import p4.config.v1.P4InfoOuterClass.CounterSpec;
import p4.config.v1.P4InfoOuterClass.MatchField;
import p4.config.v1.P4InfoOuterClass.MeterSpec;
import p4.config.v1.P4InfoOuterClass.P4Ids.Prefix;
import p4.config.v1.P4InfoOuterClass.P4Info;
import p4.config.v1.P4InfoOuterClass.Preamble;

/** Describes a pipeline as the compiler would, for the software switch. */
public final class P4Infos {
  private final P4Info.Builder p4info = P4Info.newBuilder();
  private final Map<String, Integer> actionIds = new HashMap<>();
  private int objects;

  private P4Infos() {}

  public static P4Info of(Pipeline pipeline) {
    return new P4Infos().build(pipeline);
  }

  private P4Info build(Pipeline pipeline) {
    p4info.getPkgInfoBuilder().setName("lutra").setArch("v1model");
    pipeline.tables().forEach(this::addTable);
    for (Counter counter : Counter.values()) {
      p4info
          .addCountersBuilder()
          .setPreamble(preamble(Prefix.COUNTER, counter.p4Name()))
          .setSpec(CounterSpec.newBuilder().setUnit(CounterSpec.Unit.PACKETS))
          .setSize(counter.size());
    }
    p4info
        .addMetersBuilder()
        .setPreamble(preamble(Prefix.METER, Mirroring.METER))
        .setSpec(MeterSpec.newBuilder().setUnit(MeterSpec.Unit.PACKETS))
        .setSize(Mirroring.METER_SIZE);
    return p4info.build();
  }

  private void addTable(TableSpec spec) {
    int noAction = actionId(new TableSpec.Action("NoAction", List.of()));
    var table =
        p4info
            .addTablesBuilder()
            .setPreamble(preamble(Prefix.TABLE, spec.name()))
            .setConstDefaultActionId(noAction)
            .setSize(spec.size());
    for (TableSpec.Field field : spec.fields()) {
      table.addMatchFields(
          MatchField.newBuilder()
              .setId(table.getMatchFieldsCount() + 1)
              .setName(field.name())
              .setBitwidth(field.bits())
              .setMatchType(MatchField.MatchType.valueOf(field.kind().name())));
    }
    spec.actions().forEach(action -> table.addActionRefsBuilder().setId(actionId(action)));
    table.addActionRefsBuilder().setId(noAction).setScope(ActionRef.Scope.DEFAULT_ONLY);
  }

  private int actionId(TableSpec.Action spec) {
    return actionIds.computeIfAbsent(
        spec.name(),
        name -> {
          var action = p4info.addActionsBuilder().setPreamble(preamble(Prefix.ACTION, name));
          for (TableSpec.Parameter parameter : spec.parameters()) {
            int id = action.getParamsCount() + 1;
            action
                .addParamsBuilder()
                .setId(id)
                .setName(parameter.name())
                .setBitwidth(parameter.bits());
          }
          return action.getPreamble().getId();
        });
  }

  /** An id's top byte says what kind of object it names. */
  private Preamble preamble(Prefix kind, String name) {
    objects++;
    return Preamble.newBuilder()
        .setId(kind.getNumber() << 24 | objects)
        .setName(name)
        .setAlias(name)
        .build();
  }
}
