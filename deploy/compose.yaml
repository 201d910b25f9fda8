# One server and its Redis, for a host whose own reverse proxy ends TLS. docs/operations.md has the steps.
name: mappy-mcp

services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      MAPPY_MCP_PUBLIC_URL: ${MAPPY_MCP_PUBLIC_URL:?the https address that clients use}
      MAPPY_MCP_SECRET: ${MAPPY_MCP_SECRET:?make one with openssl rand -hex 32}
      MAPPY_MCP_PREVIOUS_SECRET: ${MAPPY_MCP_PREVIOUS_SECRET:-}
      MAPPY_MCP_BACKEND_URL: ${MAPPY_MCP_BACKEND_URL:?the address of Mappy}
      MAPPY_MCP_BACKEND_SECRET: ${MAPPY_MCP_BACKEND_SECRET:?the one that Mappy has}
      MAPPY_MCP_REDIS_URL: redis://redis:6379
      # The port is published on loopback only, so what arrives from Docker's networks is the host's proxy.
      MAPPY_MCP_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
      # Which other clients may connect. Each is passed on only if it is set.
      MAPPY_MCP_REDIRECT_URIS:
      MAPPY_MCP_CLIENT_HOSTS:
      MAPPY_MCP_ALLOWED_ORIGINS:
      MAPPY_MCP_RATE_REGISTER:
    ports:
      - 127.0.0.1:8750:8750
    depends_on:
      redis:
        condition: service_healthy
    # A write has 30 seconds, and then 10 more to be settled and audited.
    stop_grace_period: 45s
    ulimits:
      nofile: 16384
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  redis:
    image: redis:7.2-alpine
    # Evicting a key would forget an idempotency key or an audit event.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  redis:
