ARG BUILDER=docker.io/library/rust:1.95-slim-bookworm

FROM ${BUILDER} AS build
WORKDIR /build
COPY . .
# Naming the target keeps the static flag away from build scripts, and works on any architecture.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --target "$target" \
    && cp "target/$target/release/tablero" /tablero \
    && mkdir /data

FROM scratch
COPY --from=build /tablero /tablero
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
# A bare port means all interfaces. A platform's own PORT, or TABLERO_LISTEN, overrides it.
ENV PORT=7100
ENV TABLERO_DATABASE=sqlite:/data/matches.db
VOLUME /data
EXPOSE 7100
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s CMD ["/tablero", "health"]
ENTRYPOINT ["/tablero"]
