# Kamailio, two nodes and their monitoring on one host; see docs/deployment.md. All use the host's network, which
# spares RTP a NAT and keeps everything but SIP and RTP on loopback.
name: redactor

x-service: &service
  network_mode: host
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *service
  build: {context: .., dockerfile: docker/Dockerfile}
  read_only: true
  # Native libraries are unpacked here.
  tmpfs: ["/tmp:exec"]
  volumes: ["phrase-model:/home/redactor/.cache"]
  # Equal limits leave no swap.
  mem_limit: 2g
  memswap_limit: 2g
  # Longer than node.drain_s.
  stop_grace_period: 61m

x-settings: &settings
  JAVA_OPTS: -Xmx1g
  REDACTOR_MEDIA_ADDRESS: ${MEDIA_ADDRESS:?the address of this host that faces the trunk}
  REDACTOR_WEBHOOK_URL: ${WEBHOOK_URL:?where values are posted}
  REDACTOR_WEBHOOK_SECRET: ${WEBHOOK_SECRET:?whsec_ and base64}
  REDACTOR_OPERATOR_KEY: ${OPERATOR_KEY:-}

services:
  node1:
    <<: *node
    environment:
      <<: *settings
      REDACTOR_MEDIA_PORT_MAX: 24999

  node2:
    <<: *node
    environment:
      <<: *settings
      REDACTOR_CONTROL_LISTEN: 127.0.0.1:2224
      REDACTOR_HTTP_LISTEN: 127.0.0.1:9465
      REDACTOR_MEDIA_PORT_MIN: 25000

  kamailio:
    <<: *service
    build: {context: ., dockerfile: kamailio.Dockerfile}
    volumes:
      - ../config/kamailio:/etc/kamailio/redactor:ro
      - ./tls:/etc/kamailio/tls:ro

  prometheus:
    <<: *service
    image: prom/prometheus:v2.53.4
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --web.listen-address=127.0.0.1:9090
    volumes:
      - ../config/prometheus:/etc/prometheus:ro
      - metrics:/prometheus

  grafana:
    <<: *service
    image: grafana/grafana:11.6.0
    environment:
      GF_SERVER_HTTP_ADDR: 127.0.0.1
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?for the user admin}
    volumes:
      - ../config/grafana:/etc/grafana/provisioning:ro

volumes:
  phrase-model:
  metrics:
