package io.lutra.p4runtime.wire;

import static com.google.common.base.Preconditions.checkArgument;

import io.lutra.pipeline.TableEntry.Call;
import io.lutra.pipeline.TableSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import p4.config.v1.P4InfoOuterClass;
import p4.config.v1.P4InfoOuterClass.Action.Param;
import p4.v1.P4RuntimeOuterClass.Action;
import p4.v1.P4RuntimeOuterClass.TableAction;

/** Translates one action's calls between Lutra's names and a switch's ids. */
record ActionCodec(String name, int id, List<Param> parameters) {
  static ActionCodec of(String name, P4InfoOuterClass.Action action) {
    return new ActionCodec(name, action.getPreamble().getId(), action.getParamsList());
  }

  TableSpec.Action spec() {
    return new TableSpec.Action(
        name,
        parameters.stream()
            .map(p -> new TableSpec.Parameter(p.getName(), p.getBitwidth()))
            .toList());
  }

  TableAction encode(Call call) {
    var action = Action.newBuilder().setActionId(id);
    for (Param parameter : parameters) {
      action.addParams(
          Action.Param.newBuilder()
              .setParamId(parameter.getId())
              .setValue(Bytestrings.of(call.argument(parameter.getName()))));
    }
    return TableAction.newBuilder().setAction(action).build();
  }

  Call decode(Action action) {
    Map<String, Long> arguments = new HashMap<>();
    for (Action.Param given : action.getParamsList()) {
      Param parameter = parameter(given.getParamId());
      long value = Bytestrings.toLong(given.getValue(), parameter.getBitwidth());
      checkArgument(arguments.put(parameter.getName(), value) == null, "a parameter is repeated");
    }
    checkArgument(arguments.size() == parameters.size(), "%s lacks a parameter", name);
    return new Call(name, arguments);
  }

  private Param parameter(int parameterId) {
    for (Param parameter : parameters) {
      if (parameter.getId() == parameterId) {
        return parameter;
      }
    }
    throw new IllegalArgumentException(name + " has no parameter " + parameterId);
  }
}
