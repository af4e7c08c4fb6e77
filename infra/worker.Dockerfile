# A Taskmill worker. From the top of a checkout: docker build -f infra/worker.Dockerfile -t taskmill-worker .
ARG BASE_IMAGE=mambaorg/micromamba:2-debian12-slim

FROM $BASE_IMAGE AS runtime
USER root
ENTRYPOINT []
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates git && rm -rf /var/lib/apt/lists/*
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create -y -q -p /opt/node --override-channels -c conda-forge nodejs=22 \
 && rm -rf /tmp/mamba
ENV PATH=/opt/node/bin:$PATH
WORKDIR /opt/taskmill

FROM runtime AS build
COPY . .
# The build also fetches Prisma's migration engine, so that a worker needs no download to start.
RUN bash infra/setup.sh && npm prune --omit=dev --ignore-scripts

FROM runtime
COPY --from=build /opt/taskmill/package.json /opt/taskmill/prisma.config.ts ./
COPY --from=build /opt/taskmill/prisma prisma
COPY --from=build /opt/taskmill/dist dist
COPY --from=build /opt/taskmill/node_modules node_modules
RUN ln -s /opt/taskmill/dist/cli/main.js /usr/local/bin/taskmill
ENV TASKMILL_HOME=/var/lib/taskmill
VOLUME /var/lib/taskmill
EXPOSE 9464
ENTRYPOINT ["taskmill"]
CMD ["worker", "--metrics", "0.0.0.0:9464"]
