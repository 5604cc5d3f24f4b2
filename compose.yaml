# Runs the site behind Caddy, which gets its own certificate. docs/hosting.md explains it.
services:
  battleship:
    build: .
    restart: unless-stopped
    environment:
      BATTLESHIP_PROXIES: "1"
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - battleship
    ports:
      - "80:80"
      - "443:443"
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data

configs:
  caddyfile:
    content: |
      {
          # Caddy would log a failed request's path, which may be a secret link.
          log {
              exclude http.log.error http.handlers.reverse_proxy
          }
      }

      ${DOMAIN:-localhost} {
          reverse_proxy battleship:8000
      }

volumes:
  data:
  certificates:
