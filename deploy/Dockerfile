# From the top of the repository:
#   docker build -f deploy/Dockerfile --build-arg VERSION="$(git describe --tags --always --dirty)" -t tiqtaq .
FROM --platform=$BUILDPLATFORM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# The builder is not given .git, from which Go would take the version.
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -o /tiqtaq \
    -ldflags "-X $(go list -m)/pkg/internal/ui/command.stamped=$VERSION" .

# Alpine, not scratch, for its CA certificates and for wget in health checks.
FROM alpine:3.22
RUN apk add --no-cache tini && adduser -D -H -u 65532 tiqtaq && mkdir /var/lib/tiqtaq && chown tiqtaq:tiqtaq /var/lib/tiqtaq
COPY --from=build /tiqtaq /usr/local/bin/tiqtaq
# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532
ENV TIQTAQ_STATE=/var/lib/tiqtaq
VOLUME /var/lib/tiqtaq
# A crash ends in SIGABRT, which cannot end a container's first process.
ENTRYPOINT ["tini", "--", "tiqtaq"]
CMD ["--help"]
