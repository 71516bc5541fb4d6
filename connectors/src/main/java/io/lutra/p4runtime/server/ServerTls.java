package io.lutra.p4runtime.server;

import io.grpc.ServerCredentials;
import io.grpc.TlsServerCredentials;
import io.lutra.p4runtime.wire.PemFiles;
import java.io.IOException;
import java.util.Optional;

/**
 * The software switch's TLS files, all PEM.
 *
 * @param clientCa the authority whose certificates clients must show, for mutual TLS
 */
public record ServerTls(String certificate, String key, Optional<String> clientCa) {
  ServerCredentials credentials() throws IOException {
    var credentials =
        TlsServerCredentials.newBuilder()
            .keyManager(PemFiles.certificates(certificate), PemFiles.key(key));
    if (clientCa.isPresent()) {
      credentials
          .trustManager(PemFiles.certificates(clientCa.get()))
          .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE);
    }
    return credentials.build();
  }
}
