# Builds the command from source, for the machine's own processor. See docs/install.md.
FROM swift:6.3.1-bookworm AS build
COPY . /source
RUN /source/Scripts/package \
  && mkdir /bundle \
  && tar -xzf /source/dist/*.tar.gz --strip-components=1 -C /bundle

FROM debian:bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates libcurl4 \
    fontconfig fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /bundle /opt/ratingsmith
RUN ln -s /opt/ratingsmith/bin/ratingsmith /usr/local/bin/ratingsmith
WORKDIR /data
ENTRYPOINT ["ratingsmith"]
