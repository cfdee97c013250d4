# Builds the image on each kind of CPU, and starts and stops it as compose.yaml does. Nothing is published.
name: Container

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.cpu }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { cpu: amd64, runner: ubuntu-24.04 }
          - { cpu: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    env:
      DOMAIN: cards.example.org
    steps:
      - uses: actions/checkout@v4
      - run: docker compose build
      - name: Start the game, and wait for its health check
        run: docker compose up --wait --wait-timeout 120 thirtyone
      - name: Compile the expert
        run: docker compose exec -T thirtyone python -c "from thirtyone.expert.precompile import precompile; precompile()"
      # Caddy is not started, because it would ask for a certificate.
      - name: Check Caddy's configuration
        run: docker compose run --rm -T caddy caddy validate --config /etc/caddy/Caddyfile
      - name: Stop cleanly
        run: |
          docker compose stop thirtyone
          test "$(docker inspect --format '{{.State.ExitCode}}' "$(docker compose ps --all --quiet thirtyone)")" = 0
      - if: failure()
        run: docker compose logs
