# docker compose up -d, then: docker compose exec phaseline phaseline token
# docs/operating.md explains tokens, limits and proxies.
services:
  phaseline:
    build: .
    ports:
      - "8080:8080"
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 20m, max-file: "5" }

volumes:
  data:
