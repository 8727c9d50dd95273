# The dedicated server as one static file. From the top of a clone:
#
#   docker build -f packaging/server/Dockerfile -t tumbledown:2.0.0 .
#   docker run --rm -p 47800:47800/udp tumbledown:2.0.0 serve --rooms 8 --advertise play.example.org
#   docker exec CONTAINER /tumbledown invites
#
# Checked: BuildKit's parser; the RUN steps by hand; and the result, as this user, in an otherwise empty root.
# Not checked: Docker has never built or run it.
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -ldflags=-s -o /image/tumbledown . \
 && go run ./tools/licenses /image/tumbledown /image/third-party-licenses.txt \
 && mkdir -p /state/invites

FROM scratch
COPY --from=build /image/ /
# Whoever has an invite can join, so they go to a file, and not to the container's log.
COPY --from=build --chown=65532:65532 /state/ /run/
VOLUME /run/invites
ENV TUMBLEDOWN_INVITES=/run/invites/invites.jsonl
USER 65532:65532
EXPOSE 47800/udp
ENTRYPOINT ["/tumbledown"]
CMD ["serve"]
