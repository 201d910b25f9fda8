# From the repository's root: docker build -f deploy/Dockerfile -t mappy-mcp .
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
# Without the demo feature, the image has no sandbox and no route that hands out tokens.
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo build --release --locked --no-default-features \
    && cp target/release/mappy-mcp /mappy-mcp \
    && mkdir /data

# glibc and CA certificates, and no shell.
FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /mappy-mcp /usr/local/bin/mappy-mcp
# For the embedded store: mount a volume here and set MAPPY_MCP_DATA_DIR=/data.
COPY --from=build --chown=65532:65532 /data /data
# Exports are made in temporary files, also when the root file system is read-only.
COPY --from=build --chown=65532:65532 /data /spool
VOLUME /spool
ENV TMPDIR=/spool
USER 65532:65532
ENV MAPPY_MCP_LISTEN=0.0.0.0:8750
EXPOSE 8750
ENTRYPOINT ["/usr/local/bin/mappy-mcp"]
CMD ["serve"]
