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
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create -y -q -p /opt/toolchain --override-channels -c conda-forge nodejs=20 && find /tmp -mindepth 1 -delete && cd /opt/toolchain && rm -rf lib/node_modules/npm/changelogs lib/node_modules/npm/docs lib/node_modules/npm/html lib/node_modules/npm/man && cd /opt/toolchain && find lib -maxdepth 1 -type f -name '*.so*' -exec cmp -s {} /opt/taskmill/node/{} ';' -exec ln -sf /opt/taskmill/node/{} {} ';'
ENV PATH="/opt/toolchain/bin:$PATH"

FROM toolchain AS dependencies
ENV CHROMEDRIVER_SKIP_DOWNLOAD="true" \
    CYPRESS_INSTALL_BINARY="0" \
    ELECTRON_SKIP_BINARY_DOWNLOAD="1" \
    GECKODRIVER_SKIP_DOWNLOAD="true" \
    HUSKY="0" \
    HUSKY_SKIP_INSTALL="1" \
    MONGOMS_DISABLE_POSTINSTALL="1" \
    PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD="1" \
    PUPPETEER_SKIP_CHROMIUM_DOWNLOAD="1" \
    PUPPETEER_SKIP_DOWNLOAD="1" \
    SCARF_ANALYTICS="false" \
    SENTRYCLI_SKIP_DOWNLOAD="1" \
    npm_config_nodedir="/opt/toolchain" \
    npm_config_unsafe_perm="true" \
    npm_config_update_notifier="false"
WORKDIR /testbed
COPY manifests/ ./
RUN /opt/taskmill/node/bin/node /testbed/.taskmill/install-packages.mjs --manager=npm --before=2020-01-01T00:00:00.000Z --node=20 && find /tmp -mindepth 1 -delete
RUN mv .taskmill/substitutes.json /opt/taskmill/substitutes.json && rm -r .taskmill && find /tmp -mindepth 1 -delete
RUN hardlink --quiet --ignore-time --method=memcmp --include=/node_modules/ . && find /tmp -mindepth 1 -delete

FROM dependencies AS task
ENV PATH="./node_modules/.bin:/testbed/node_modules/.bin:$PATH"
COPY source.git/ .git/
RUN git reset --quiet --hard aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa && git ls-files -z --others --directory | sed -z 's|[][*?\ ]|\\&|g; s|^|/|' | tr '\0' '\n' >> .git/info/exclude && (test ! -f /etc/profile || sed -i 's/^\(\s*\)PATH=.*/\1:/' /etc/profile)
