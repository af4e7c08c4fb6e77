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
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create -y -q -p /opt/resolver --override-channels -c conda-forge uv=0.9 && find /tmp -mindepth 1 -delete
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create -y -q -p /opt/toolchain --override-channels -c conda-forge python=3.11 && find /tmp -mindepth 1 -delete
ENV PATH="/opt/toolchain/bin:$PATH"

FROM toolchain AS dependencies
ENV CC="gcc" \
    CXX="g++" \
    LDSHARED="gcc -shared"
WORKDIR /testbed
COPY manifests/ ./
RUN cd /testbed/.taskmill && /opt/resolver/bin/uv --no-config --no-cache venv --python /opt/toolchain/bin/python /opt/venv && find /tmp -mindepth 1 -delete
RUN cd /testbed/.taskmill && /opt/resolver/bin/uv --no-config --no-cache pip install --python /opt/venv --exclude-newer=2024-01-01T00:00:00.000Z -r requirements.txt -c constraints.txt --overrides overrides.txt && find /tmp -mindepth 1 -delete
RUN rm -r .taskmill && find /tmp -mindepth 1 -delete

FROM dependencies AS task
ENV PATH="/opt/venv/bin:$PATH"
COPY source.git/ .git/
RUN git reset --quiet --hard aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
RUN bash -o pipefail -c "cd /testbed/core && bash -o pipefail -c \"export SETUPTOOLS_SCM_PRETEND_VERSION=999.0 PBR_VERSION=999.0 PDM_BUILD_SCM_VERSION=999.0 POETRY_DYNAMIC_VERSIONING_BYPASS=999.0 && sed -i 's/poetry[.]masonry[.]api/poetry.core.masonry.api/; s/flit[.]buildapi/flit_core.buildapi/' pyproject.toml && PYTHONDONTWRITEBYTECODE=1 python -m pip install --no-cache-dir --no-build-isolation --no-deps -e .\"" && find /tmp -mindepth 1 -delete
RUN cd /testbed/app && export SETUPTOOLS_SCM_PRETEND_VERSION=999.0 PBR_VERSION=999.0 PDM_BUILD_SCM_VERSION=999.0 POETRY_DYNAMIC_VERSIONING_BYPASS=999.0 && PYTHONDONTWRITEBYTECODE=1 python -m pip install --no-cache-dir --no-build-isolation --no-deps -e . && find /tmp -mindepth 1 -delete
RUN git update-index -q --refresh && git reset --quiet --hard aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa && git ls-files -z --others --directory | sed -z 's|[][*?\ ]|\\&|g; s|^|/|' | tr '\0' '\n' >> .git/info/exclude && (test ! -f /etc/profile || sed -i 's/^\(\s*\)PATH=.*/\1:/' /etc/profile)
