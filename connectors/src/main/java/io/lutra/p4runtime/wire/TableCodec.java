package io.lutra.p4runtime.wire;

import static com.google.common.base.Preconditions.checkArgument;

import io.lutra.pipeline.Match;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableEntry.Call;
import io.lutra.pipeline.TableSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import p4.config.v1.P4InfoOuterClass.Table;
import p4.v1.P4RuntimeOuterClass;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.FieldMatch;
import p4.v1.P4RuntimeOuterClass.TableAction;
import p4.v1.P4RuntimeOuterClass.Update;

/**
 * Translates one table's entries between Lutra's names and a switch's ids. Decoding throws {@link
 * IllegalArgumentException} for a message that does not fit the table.
 */
public final class TableCodec {
  private final String name;
  private final int id;
  private final long size;
  private final List<FieldCodec> fields;
  private final List<ActionCodec> actions;

  TableCodec(String name, Table table, List<ActionCodec> actions) {
    this.name = name;
    this.id = table.getPreamble().getId();
    this.size = table.getSize();
    this.fields = table.getMatchFieldsList().stream().map(FieldCodec::of).toList();
    this.actions = actions;
  }

  /** Lutra's name for it, without any prefix that the compiler added. */
  public String name() {
    return name;
  }

  public int id() {
    return id;
  }

  /** The declared size, for both banks together. */
  public long size() {
    return size;
  }

  List<TableSpec.Field> fields() {
    return fields.stream().map(FieldCodec::field).toList();
  }

  Set<TableSpec.Action> actions() {
    return actions.stream().map(ActionCodec::spec).collect(Collectors.toSet());
  }

  /** The filter that reads every entry. */
  public Entity wildcard() {
    return entity(P4RuntimeOuterClass.TableEntry.newBuilder().setTableId(id));
  }

  public Entity encode(TableEntry entry) {
    return entity(encodeKey(entry.key()).setAction(encode(entry.call())));
  }

  public Update update(Update.Type type, TableEntry entry) {
    Entity entity = type == Update.Type.DELETE ? entity(encodeKey(entry.key())) : encode(entry);
    return Update.newBuilder().setType(type).setEntity(entity).build();
  }

  private static Entity entity(P4RuntimeOuterClass.TableEntry.Builder entry) {
    return Entity.newBuilder().setTableEntry(entry).build();
  }

  private P4RuntimeOuterClass.TableEntry.Builder encodeKey(TableEntry.Key key) {
    var entry =
        P4RuntimeOuterClass.TableEntry.newBuilder().setTableId(id).setPriority(key.priority());
    for (FieldCodec field : fields) {
      Match match = key.matches().get(field.field().name());
      if (match != null) {
        entry.addMatch(field.encode(match));
      }
    }
    return entry;
  }

  private TableAction encode(Call call) {
    for (ActionCodec action : actions) {
      if (action.name().equals(call.action())) {
        return action.encode(call);
      }
    }
    throw new IllegalArgumentException(name + " has no action " + call.action());
  }

  /**
   * This table's entries in a Read's reply. Some servers add the default entry, which is skipped.
   */
  public List<TableEntry> decodeAll(List<Entity> reply) {
    return reply.stream()
        .map(Entity::getTableEntry)
        .filter(entry -> entry.getTableId() == id && !entry.getIsDefaultAction())
        .map(this::decode)
        .toList();
  }

  public TableEntry decode(P4RuntimeOuterClass.TableEntry entry) {
    P4RuntimeOuterClass.Action call = entry.getAction().getAction();
    for (ActionCodec action : actions) {
      if (action.id() == call.getActionId()) {
        return new TableEntry(decodeKey(entry), action.decode(call));
      }
    }
    throw new IllegalArgumentException(name + " has no action " + call.getActionId());
  }

  public TableEntry.Key decodeKey(P4RuntimeOuterClass.TableEntry entry) {
    Map<String, Match> matches = new HashMap<>();
    for (FieldMatch match : entry.getMatchList()) {
      FieldCodec field = field(match.getFieldId());
      checkArgument(
          matches.put(field.field().name(), field.decode(match)) == null, "a field is repeated");
    }
    return new TableEntry.Key(name, matches, entry.getPriority());
  }

  private FieldCodec field(int fieldId) {
    for (FieldCodec field : fields) {
      if (field.id() == fieldId) {
        return field;
      }
    }
    throw new IllegalArgumentException(name + " has no field " + fieldId);
  }
}
