FROM debian:12-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends kamailio kamailio-tls-modules \
    && rm -rf /var/lib/apt/lists/*
USER 10001
ENTRYPOINT ["kamailio", "-DD", "-m", "256", "-Y", "/tmp", "-f", "/etc/kamailio/redactor/kamailio.cfg"]
