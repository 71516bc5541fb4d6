package io.lutra.model;

import static io.lutra.input.BadInputException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import io.lutra.input.Json;
import java.util.Arrays;

/** A catalogue as bytes: a line with the format's version and a checksum, then JSON. */
public final class CatalogueFormat {
  private static final String NAME = "lutra-catalogue";
  private static final String VERSION = "1";

  private CatalogueFormat() {}

  public static byte[] encode(Catalogue catalogue) {
    byte[] body = Json.bytes(catalogue);
    return Bytes.concat(
        (String.join(" ", NAME, VERSION, checksum(body)) + "\n").getBytes(UTF_8), body);
  }

  public static Catalogue decode(byte[] bytes) {
    int lineEnd = Math.max(0, Bytes.indexOf(bytes, (byte) '\n'));
    String[] header = new String(bytes, 0, lineEnd, UTF_8).strip().split(" ", -1);
    require(header.length == 3 && header[0].equals(NAME), "not a Lutra catalogue");
    require(header[1].equals(VERSION), "format %s needs a newer Lutra", header[1]);
    byte[] body = Arrays.copyOfRange(bytes, lineEnd + 1, bytes.length);
    require(
        header[2].equals(checksum(body)),
        "the checksum is wrong; the file is damaged or was edited");
    return Json.read(body, Catalogue.class);
  }

  private static String checksum(byte[] body) {
    return Hashing.sha256().hashBytes(body).toString();
  }
}
