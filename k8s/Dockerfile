# One image for the job and the tap. Build it from the unpacked archive, which must have been made
# on Linux for the image's processor:
#
#   docker build -f k8s/Dockerfile -t lutra:0.1.0 .
FROM flink:2.2.1-java17

RUN apt-get update \
 && apt-get install -y --no-install-recommends libpcap0.8 \
 && rm -rf /var/lib/apt/lists/*

COPY lib/ /opt/lutra/lib/
COPY flink/ /opt/lutra/flink/
COPY lutra /opt/lutra/
RUN ln -s /opt/lutra/flink/lib/*.jar /opt/flink/lib/ \
 && ln -s /opt/lutra/lutra /usr/local/bin/

ENV LUTRA_CONFIG=/etc/lutra/config/lutra.yaml
USER 9999
