# One container that polls, with SQLite in a volume. Its settings are in deploy/.env.
name: empathybot

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 15s
    mem_limit: 2g
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
