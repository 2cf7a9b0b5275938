# Any image with cargo, a C compiler and a static glibc will do.
ARG BUILDER=rust:1.95-bookworm

FROM ${BUILDER} AS build
WORKDIR /src
# With a named target, the flag spares build scripts and macros, which cannot be static.
ENV RUSTFLAGS="-C target-feature=+crt-static" CARGO_BUILD_TARGET=host-tuple
# The service never runs a program, so the image leaves the runner out.
ARG OPTIONS="--release --locked --no-default-features --features cli"

# The dependencies have a layer of their own, which a change to the source leaves cached.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src && echo '//! Empty.' > src/lib.rs && cargo build --lib $OPTIONS && rm -r src

COPY . .
RUN touch src/lib.rs && cargo build $OPTIONS && cp target/*/release/queenside /queenside

FROM scratch
COPY --from=build /queenside /queenside
USER 65532:65532
ENV QUEENSIDE_HOST=0.0.0.0 PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/queenside", "healthcheck"]
ENTRYPOINT ["/queenside"]
