package io.lutra.p4runtime.wire;

import static io.lutra.input.BadInputException.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.lutra.input.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;

/** Reads TLS files for gRPC, whose own errors do not say which file is wrong. */
public final class PemFiles {
  private PemFiles() {}

  public static InputStream certificates(String file) {
    byte[] pem = read(file, "CERTIFICATE", "a PEM certificate");
    try {
      CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem));
    } catch (CertificateException e) {
      throw new BadInputException(file + ": not a PEM certificate: " + e.getMessage(), e);
    }
    return new ByteArrayInputStream(pem);
  }

  public static InputStream key(String file) {
    return new ByteArrayInputStream(
        read(
            file,
            "PRIVATE KEY",
            "an unencrypted PKCS #8 PEM key; convert it with openssl pkcs8 -topk8 -nocrypt"));
  }

  private static byte[] read(String file, String label, String expected) {
    try {
      byte[] bytes = Files.readAllBytes(Path.of(file));
      require(
          new String(bytes, ISO_8859_1).contains("-----BEGIN " + label + "-----"),
          "%s: not %s",
          file,
          expected);
      return bytes;
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    }
  }
}
