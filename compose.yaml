# Two replicas that host matches in one PostgreSQL, behind nginx on port 7100:
#   grep -qs POSTGRES_PASSWORD .env || echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" >> .env
#   docker compose up --build
# Keep the file .env, because the database on the volume accepts only its first password.

x-replica: &replica
  build: .
  restart: unless-stopped
  read_only: true
  stop_grace_period: 15s
  environment:
    TABLERO_DATABASE: postgres://tablero@postgres/tablero
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    TABLERO_TRUSTED_PROXIES: 172.29.71.2
  depends_on:
    postgres:
      condition: service_healthy

services:
  one:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.71.3

  two:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.71.4

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tablero
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - matches:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tablero]
      interval: 2s
      retries: 30

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports:
      - "7100:7100"
    volumes:
      - ./deploy/nginx.conf:/tablero.conf:ro
    # The same configuration as on one machine, with these addresses, and room for each stream's two connections.
    command:
      - sh
      - -c
      - >-
        sed 's/127.0.0.1:7101/172.29.71.3:7100/; s/127.0.0.1:7102/172.29.71.4:7100/; s/127.0.0.1:7100/7100/'
        /tablero.conf >/etc/nginx/conf.d/default.conf
        && sed -i 's/worker_connections .*/worker_connections 20000;/' /etc/nginx/nginx.conf
        && exec nginx -g 'daemon off; worker_rlimit_nofile 40000;'
    networks:
      default:
        ipv4_address: 172.29.71.2
    depends_on: [one, two]

# Fixed addresses let the replicas trust nginx alone, and let nginx find a replica that has been replaced.
networks:
  default:
    ipam:
      config:
        - subnet: 172.29.71.0/24
          ip_range: 172.29.71.128/25

volumes:
  matches:
