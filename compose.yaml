# The game behind Caddy. Put DOMAIN=cards.example.org in a file named .env, and run: docker compose up -d --build
name: thirtyone

services:
  thirtyone:
    build:
      context: .
      dockerfile: Containerfile
    command:
      - serve
      - --host=0.0.0.0
      - --public-url=https://${DOMAIN:?put DOMAIN=your.domain.name in a file named .env}
      - --keep-backups=${KEEP_BACKUPS:-7}
    environment:
      # Caddy's address changes. This is safe only while this service publishes no port, so that Caddy is the one way in.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - data:/data
    init: true
    read_only: true
    # SQLite needs temporary files to convert a database.
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    logging: &bounded
      driver: json-file
      options: { max-size: 10m, max-file: "3" }

  caddy:
    image: caddy:2
    user: "10032:10032"
    depends_on: [thirtyone]
    # IPv4 only, because Docker would relay IPv6 from an address of its own, and those players would count as one.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    environment:
      # Compose replaces a container when its environment changes, but may overlook a change in the text below.
      DOMAIN: ${DOMAIN}
      HOME: /data/caddy
      XDG_CONFIG_HOME: /data
      XDG_DATA_HOME: /data
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    volumes:
      # The game's image lays the volume out.
      - { type: volume, source: data, target: /data, volume: { nocopy: true } }
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0
    cap_drop: [ALL]
    # Caddy's program file asks for this one, and does not start without it.
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    logging: *bounded

configs:
  caddyfile:
    content: |
      {
        admin off
        grace_period 5s
        servers {
          protocols h1 h2
        }
        # A table's link is its key, and Caddy would log it with each error.
        log {
          exclude http.log.error http.handlers.reverse_proxy
        }
      }

      ${DOMAIN} {
        reverse_proxy thirtyone:3131
      }

volumes:
  data:
