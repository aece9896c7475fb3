# Two replicas on PostgreSQL, behind a proxy that gets its own TLS certificate.
# deploy/.env must also set DOMAIN, POSTGRES_PASSWORD and EMPATHYBOT_WEBHOOK_SECRET.
name: empathybot-replicas

services:
  bot:
    extends:
      file: compose.yaml
      service: bot
    deploy:
      replicas: 2
    environment:
      EMPATHYBOT_DATABASE_URL: postgresql://empathybot:${POSTGRES_PASSWORD:?}@database/empathybot
      EMPATHYBOT_WEBHOOK_URL: https://${DOMAIN:?}/telegram
      EMPATHYBOT_WEBHOOK_SECRET: ${EMPATHYBOT_WEBHOOK_SECRET:?}
      EMPATHYBOT_WEBHOOK_HOST: 0.0.0.0
      # For a Prometheus on this network. The port is neither published nor proxied.
      EMPATHYBOT_STATUS_HOST: 0.0.0.0
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17.6-bookworm
    environment:
      POSTGRES_USER: empathybot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=empathybot]
      interval: 5s
      retries: 12
    restart: unless-stopped

  proxy:
    image: caddy:2.10.2
    environment:
      DOMAIN: ${DOMAIN:?}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  database:
  certificates:
