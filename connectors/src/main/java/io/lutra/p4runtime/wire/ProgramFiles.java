package io.lutra.p4runtime.wire;

import static io.lutra.input.BadInputException.require;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import com.google.protobuf.TextFormat;
import io.lutra.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import p4.config.v1.P4InfoOuterClass.P4Info;
import p4.v1.P4RuntimeOuterClass.ForwardingPipelineConfig;

/** Reads what the compiler wrote. The device config is opaque: each server has its own format. */
public final class ProgramFiles {
  /** Held because java.util.logging forgets the level of a logger that nobody refers to. */
  private static final Logger UNKNOWN_FIELDS = Logger.getLogger(TextFormat.class.getName());

  static {
    UNKNOWN_FIELDS.setLevel(Level.SEVERE);
  }

  private ProgramFiles() {}

  /** The program, with a hash of both files as its cookie. */
  public static ForwardingPipelineConfig read(Path p4infoFile, Path deviceConfigFile) {
    P4Info p4info = p4info(p4infoFile);
    try {
      byte[] binary = Files.readAllBytes(deviceConfigFile);
      require(binary.length > 0, "%s: the file is empty", deviceConfigFile);
      long cookie =
          Hashing.sha256()
              .newHasher()
              .putBytes(p4info.toByteArray())
              .putBytes(binary)
              .hash()
              .asLong();
      return ForwardingPipelineConfig.newBuilder()
          .setP4Info(p4info)
          .setP4DeviceConfig(ByteString.copyFrom(binary))
          .setCookie(ForwardingPipelineConfig.Cookie.newBuilder().setCookie(cookie))
          .build();
    } catch (IOException e) {
      throw BadInputException.unusable(deviceConfigFile, e);
    }
  }

  /** Reads P4Info text, skipping the fields of P4Runtime versions later than Lutra's classes. */
  public static P4Info p4info(Path file) {
    var p4info = P4Info.newBuilder();
    try {
      TextFormat.Parser.newBuilder()
          .setAllowUnknownFields(true)
          .build()
          .merge(Files.readString(file), p4info);
    } catch (TextFormat.ParseException e) {
      throw new BadInputException(
          file + ": not P4Info text (p4c --p4runtime-files NAME.txtpb): " + e.getMessage(), e);
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    }
    require(p4info.getTablesCount() > 0, "%s: the P4Info has no tables", file);
    return p4info.build();
  }
}
