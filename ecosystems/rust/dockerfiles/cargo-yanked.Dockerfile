FROM base AS root
LABEL taskmill.image=true
USER root
ENTRYPOINT []
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
ENV LANG="C.UTF-8" \
    DEBIAN_FRONTEND="noninteractive"
RUN apt-get update && apt-get install -y --no-install-recommends build-essential ca-certificates curl git patch procps python3 tzdata && rm -rf /var/lib/apt/lists/*
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create -y -q -p /opt/taskmill/node --override-channels -c conda-forge nodejs=22 && find /tmp -mindepth 1 -delete

FROM root AS toolchain
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create -y -q -p /opt/resolver --override-channels -c conda-forge rust=1.96 && find /tmp -mindepth 1 -delete && cd /opt/resolver && rm -rf share/doc *-conda-linux-gnu bin/*-conda-linux-gnu-* lib/gcc libexec/gcc lib/lib*san*
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create -y -q -p /opt/toolchain --override-channels -c conda-forge rust=1.77 && find /tmp -mindepth 1 -delete && cd /opt/toolchain && rm -rf share/doc *-conda-linux-gnu bin/*-conda-linux-gnu-* lib/gcc libexec/gcc lib/lib*san*
ENV PATH="/opt/toolchain/bin:$PATH"

FROM toolchain AS dependencies
ENV CARGO_HOME="/opt/cargo" \
    CARGO_INCREMENTAL="0" \
    CARGO_NET_OFFLINE="true" \
    CARGO_PROFILE_DEV_DEBUG="0" \
    CARGO_PROFILE_TEST_DEBUG="0"
WORKDIR /testbed
COPY manifests/ ./
RUN cd /testbed/.taskmill && export CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback && PATH=/opt/resolver/bin:$PATH CARGO_HOME=/tmp/cargo CARGO_NET_OFFLINE=false RUSTC_BOOTSTRAP=1 cargo generate-lockfile -Zunstable-options --publish-time=2020-01-01T00:00:00Z --manifest-path=base/Cargo.toml && mkdir -p /opt/cargo && (test ! -d /run/taskmill/cache/crates || (mkdir -p /tmp/cargo/registry/cache && cp -rsT /run/taskmill/cache/crates /tmp/cargo/registry/cache)) && PATH=/opt/resolver/bin:$PATH CARGO_HOME=/tmp/cargo CARGO_NET_OFFLINE=false RUSTC_BOOTSTRAP=1 cargo vendor --respect-source-config --versioned-dirs --manifest-path=base/Cargo.toml /opt/vendor > /opt/cargo/config.toml && (test ! -d /run/taskmill/cache || test ! -d /tmp/cargo/registry/cache || (cd /tmp/cargo/registry/cache && draft=$(mktemp -d -p /run/taskmill/cache) && find . -type f '(' -name '*.crate' ')' -exec cp --parents -t $draft {} + && cp -rlnT $draft /run/taskmill/cache/crates && rm -r $draft) || echo 'Not all is shared.') && find /tmp -mindepth 1 -delete
RUN rm -r .taskmill && find /tmp -mindepth 1 -delete

FROM dependencies AS compiled
COPY manifests/ ./
RUN cd /testbed/.taskmill && (cd base && (/opt/taskmill/node/bin/node /testbed/.taskmill/compile-crates.mjs /run/taskmill/cache /testbed/target cargo test --no-run --tests --all || rm -rf /testbed/target)) || echo 'This is left to the task layer.' && find /tmp -mindepth 1 -delete
RUN rm -r .taskmill && find /tmp -mindepth 1 -delete

FROM compiled AS task
COPY source.git/ .git/
RUN git reset --quiet --hard aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
RUN cargo test --no-run --tests --all && find /tmp -mindepth 1 -delete
RUN git update-index -q --refresh && git reset --quiet --hard aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa && git ls-files -z --others --directory | sed -z 's|[][*?\ ]|\\&|g; s|^|/|' | tr '\0' '\n' >> .git/info/exclude && (test ! -f /etc/profile || sed -i 's/^\(\s*\)PATH=.*/\1:/' /etc/profile)
