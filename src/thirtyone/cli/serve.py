"""`thirtyone serve`: run the server."""

import os
import sys
import threading
from pathlib import Path

import click

from thirtyone.cli.options import data_option

PORT = 3131
STRANGERS = (
    "At a new address every browser is a stranger again. Send the table's new link, and each player gets their seat"
    ' back with "That\'s me".'
)


@click.command()
@click.option("--host", metavar="ADDRESS", help="The address to listen on. [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, metavar="N", help=f"[default: {PORT}]")
@click.option("--lan", is_flag=True, help="Listen on the home network, and print its link and QR code.")
@click.option(
    "--share",
    type=click.Choice(["any", "tailscale", "cloudflare"], case_sensitive=False),
    is_flag=False,
    flag_value="any",
    help="Get a link that works from anywhere, through Tailscale Funnel or else a Cloudflare quick tunnel.",
)
@click.option("--public-url", metavar="URL", help="The address in invitations, when behind a proxy.")
@click.option("--open", "browse", is_flag=True, help="Open the table in a browser.")
@click.option(
    "--drop-idle",
    type=click.IntRange(1, 36500),
    metavar="DAYS",
    help="Delete the tables, score sheets and players that nobody has used for so long. [default: keep all]",
)
@click.option(
    "--keep-backups",
    type=click.IntRange(0, 365),
    default=0,
    metavar="N",
    help="Make a backup each day in the data folder, and delete each after N days. [default: make none]",
)
@data_option
def serve(
    host: str | None,
    port: int,
    lan: bool,
    share: str | None,
    public_url: str | None,
    browse: bool,
    drop_idle: int | None,
    keep_backups: int,
    data: Path | None,
) -> None:
    """Serve the game to browsers."""
    from thirtyone.server.addresses import read_public_url
    from thirtyone.server.running import AlreadyServing, run_server
    from thirtyone.server.tunnel import Tunnel
    from thirtyone.storage.daily_backups import DailyBackups
    from thirtyone.storage.database import data_folder

    if lan and host:
        raise ValueError("--lan chooses the address itself: give --lan or --host, not both")
    if share and (host or public_url):
        raise ValueError("--share chooses the address itself: give it without --host and --public-url")
    folder = data_folder(data)
    tunnel = Tunnel(share, lambda line: click.echo(line, err=True)) if share else None

    def ready(own: str, for_guests: str | None) -> None:
        click.echo(f"Thirty-one is at {own}")
        if for_guests:
            click.echo(f"Others can reach it at {for_guests}")
            _print_qr_code(for_guests)
        if tunnel:
            click.echo(f"That is {tunnel.kind.title}. {tunnel.kind.about}")
            click.echo(tunnel.kind.delay)
            click.echo(STRANGERS)
        elif lan and not public_url:
            _print_other_addresses(int(own.rpartition(":")[2]))
        elif not for_guests:
            click.echo("To let others join, run thirtyone serve --lan for your Wi-Fi, or --share for anywhere.")
            click.echo("With make, that is make play ARGS=--lan.")
        if keep_backups:
            click.echo(f"Daily backups are kept in {DailyBackups(folder).folder}")
        click.echo("Every move is saved. Press Ctrl-C to stop.")
        if browse:
            # A browser's launcher may not return until it is closed.
            threading.Thread(target=_browse, args=[own], daemon=True).start()

    public_url = read_public_url(public_url) if public_url else None
    try:
        address = "0.0.0.0" if lan else host or "127.0.0.1"
        run_server(
            folder, address, port, ready, public_url, idle_days=drop_idle, tunnel=tunnel, backup_days=keep_backups
        )
    except AlreadyServing as running:
        if not browse or lan or host or share or keep_backups:
            raise
        click.echo(f"Thirty-one is already running at {running.url}")
        _browse(running.url)


def _print_other_addresses(port: int) -> None:
    from thirtyone.server.addresses import site
    from thirtyone.server.networks import home_addresses, in_wsl

    found = home_addresses()
    if not found and in_wsl():
        click.echo("Phones cannot reach into WSL. Run it in Windows, set networkingMode=mirrored, or use --share.")
    elif not found:
        click.echo("This machine is on no home network, so nobody else can reach it yet.")
    elif len(found) > 1:
        click.echo(f"That is on {found[0].adapter}. If the phones are on another network, start it with its address:")
        for ip, adapter in found[1:]:
            click.echo(f"  thirtyone serve --lan --public-url {site(ip, port)}    ({adapter})")


def _browse(url: str) -> None:
    import webbrowser

    # Without a desktop, `webbrowser` would fill the terminal with a text browser that cannot run the page.
    desktop = sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if not (desktop and webbrowser.open(url)):
        click.echo(f"No browser could be opened. Go to {url} yourself, or play in the terminal: thirtyone play")


def _print_qr_code(url: str) -> None:
    import segno

    code = segno.make_qr(url)
    try:
        code.terminal(compact=True, border=2)
    except UnicodeEncodeError:
        code.terminal(border=2)
