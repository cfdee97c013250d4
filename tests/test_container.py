"""The container's files agree with the program and each other. `benchmarks/container.py` builds and runs the image."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from harness.checks import blocks
from harness.servers import Server
from thirtyone.cli.serve import PORT, serve

ROOT = Path(__file__).parent.parent
IMAGE, COMPOSE = (ROOT / "Containerfile").read_text(), (ROOT / "compose.yaml").read_text()
GAME, CADDY = COMPOSE.split("\n  caddy:\n")


def test_serve_takes_the_options_of_both_and_keeps_backups():
    [_, *own] = json.loads(re.search(r"^CMD (.*)", IMAGE, re.M)[1])
    composed = re.sub(r"\$\{\w+:-(.*)\}", r"\1", re.sub(r"\$\{DOMAIN.*\}", "cards.example.org", GAME))
    alone, proxied = (serve.make_context("serve", each).params for each in (own, re.findall(r"- (--.*)", composed)))
    assert (alone["host"], alone["keep_backups"]) == ("0.0.0.0", 7)
    assert proxied == alone | {"public_url": "https://cards.example.org"}
    assert f"reverse_proxy thirtyone:{PORT}\n" in CADDY


def test_the_game_believes_any_proxy_only_while_it_publishes_no_port():
    assert 'FORWARDED_ALLOW_IPS: "*"' in GAME
    assert not re.search("ports:|network_mode:", GAME)


def test_caddy_keeps_links_out_of_its_log_as_the_hosting_page_does():
    [tested] = blocks((ROOT / "docs" / "hosting.md").read_text(encoding="utf-8"), "caddyfile")
    assert re.findall("exclude .*", CADDY) == re.findall("exclude .*", tested) != []


def test_the_build_is_given_what_the_package_names():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    given = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
    assert {project["readme"], *project["license-files"]} <= {*given}
    assert all((ROOT / name).exists() for name in given)


@pytest.mark.skipif(sys.platform != "linux", reason="the image is for Linux")
def test_the_health_check_follows_the_server(tmp_path):
    [_, *arguments] = json.loads(re.search(r"HEALTHCHECK .*\n\s+CMD (.*)", IMAGE)[1])
    with Server(tmp_path / "data") as server:
        check = [sys.executable, *(each.replace(str(PORT), str(server.port)) for each in arguments)]
        assert subprocess.run(check, capture_output=True).returncode == 0
    assert subprocess.run(check, capture_output=True).returncode == 1
