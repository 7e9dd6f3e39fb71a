ARG BUILDER=docker.io/library/rust:1.95-slim-bookworm

FROM ${BUILDER} AS dependencies
WORKDIR /build
# `--target` is given below so that this flag does not apply to build scripts. It works on any architecture.
ENV RUSTFLAGS="-C target-feature=+crt-static"
# An empty program compiles the dependencies into a layer that a change to the source leaves alone.
COPY Cargo.toml Cargo.lock ./
COPY benches benches
COPY tools tools
RUN mkdir src \
    && touch src/lib.rs \
    && echo 'fn main() {}' >src/main.rs \
    && cargo build --profile dist --locked --target "$(rustc --print host-tuple)"

FROM dependencies AS build
COPY . .
# Cargo compares the times of files, and the real source may be older than the empty program.
RUN touch src/lib.rs src/main.rs \
    && cargo build --profile dist --locked --target "$(rustc --print host-tuple)" \
    && cp target/*/dist/tablero /tablero \
    && mkdir /data

FROM scratch
COPY --from=build /tablero /tablero
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
# A bare port means all interfaces. A platform's own PORT, or TABLERO_LISTEN, overrides it.
ENV PORT=7100
ENV TABLERO_DATABASE=sqlite:/data/matches.db
ENV TABLERO_TABLES=/data/tables
VOLUME /data
EXPOSE 7100
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s CMD ["/tablero", "health"]
ENTRYPOINT ["/tablero"]
