#!/usr/bin/env bash
# A throwaway PostgreSQL on loopback that takes TLS connections alone, for tests and benchmarks. It needs Debian's
# postgresql package. Usage: postgres.sh FOLDER start|stop|url
set -euo pipefail
folder=$1 port=${TABLERO_TEST_PG_PORT:-7199}
programs=$(find /usr/lib/postgresql -maxdepth 2 -name bin | sort --version-sort | tail -n 1)

# PostgreSQL refuses to run as root.
as_owner() {
    if ((EUID == 0)); then (cd / && runuser --user postgres -- "$@"); else "$@"; fi
}

create() {
    mkdir -p "$folder"
    ((EUID != 0)) || chown postgres "$folder"
    as_owner "$programs/initdb" --pgdata "$folder/data" --username tablero --auth trust --encoding UTF8 --no-locale >/dev/null
    as_owner openssl req -x509 -newkey rsa:2048 -nodes -days 30 -subj /CN=localhost \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:false \
        -keyout "$folder/data/server.key" -out "$folder/data/server.crt" 2>/dev/null
    echo "hostssl all all 127.0.0.1/32 trust" >"$folder/data/pg_hba.conf"
}

case $2 in
start)
    [[ -d $folder/data ]] || create
    as_owner "$programs/pg_ctl" start --silent --pgdata "$folder/data" --log "$folder/log" \
        --options "-c port=$port -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c ssl=on -c max_connections=300"
    ;;
stop) as_owner "$programs/pg_ctl" stop --silent --pgdata "$folder/data" --mode immediate ;;
url) echo "postgres://tablero@localhost:$port?sslmode=verify-full&sslrootcert=$folder/data/server.crt" ;;
*) exit 2 ;;
esac
