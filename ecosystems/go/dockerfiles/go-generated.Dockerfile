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
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create -y -q -p /opt/toolchain --override-channels -c conda-forge go-nocgo=1.22 && find /tmp -mindepth 1 -delete
ENV PATH="/opt/toolchain/bin:$PATH"
RUN CC=gcc CXX=g++ CGO_ENABLED=1 go list -e -export -deps std > /dev/null && find "$(go env GOCACHE)" -type f ! -newermt 2099-01-01 -exec touch -d 2100-01-01 {} + && find /tmp -mindepth 1 -delete

FROM toolchain AS dependencies
ENV CC="gcc" \
    CGO_ENABLED="1" \
    CXX="g++" \
    GO111MODULE="on" \
    GOSUMDB="off" \
    GOTOOLCHAIN="local"
WORKDIR /testbed
COPY manifests/ ./
RUN cd /testbed/.taskmill && cd base && GOPROXY="file:///run/taskmill/cache/go,$(go env GOPROXY)" go mod download && find /tmp -mindepth 1 -delete
RUN cd /testbed/.taskmill && (test ! -d /run/taskmill/cache || test ! -d $(go env GOPATH)/pkg/mod/cache/download || (cd $(go env GOPATH)/pkg/mod/cache/download && draft=$(mktemp -d -p /run/taskmill/cache) && find . -type f '(' -name '*.info' -o -name '*.mod' -o -name '*.zip' ')' -exec cp --parents -t $draft {} + && cp -rlnT $draft /run/taskmill/cache/go && rm -r $draft) || echo 'Not all is shared.') && find /tmp -mindepth 1 -delete
RUN rm -r .taskmill && find /tmp -mindepth 1 -delete

FROM dependencies AS task
COPY source.git/ .git/
RUN git reset --quiet --hard aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
RUN go list -e -export -deps -test ./... > /dev/null && find "$(go env GOCACHE)" -type f ! -newermt 2099-01-01 -exec touch -d 2100-01-01 {} + && find /tmp -mindepth 1 -delete
RUN git update-index -q --refresh && git reset --quiet --hard aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa && git ls-files -z --others --directory | sed -z 's|[][*?\ ]|\\&|g; s|^|/|' | tr '\0' '\n' >> .git/info/exclude && (test ! -f /etc/profile || sed -i 's/^\(\s*\)PATH=.*/\1:/' /etc/profile)
