import shlex
import shutil
from pathlib import Path

import click

from sceneparse.cli.common import PATH, Command
from sceneparse.errors import UserError
from sceneparse.spec import netspecs


@click.command(
    "new", cls=Command, epilog="\b\nNetspecs:\n" + "\n".join(f"  {name}" for name in netspecs.names())
)
@click.argument("netspec")
@click.argument("folder", type=PATH, metavar="DIR")
def command(netspec: str, folder: Path) -> None:
    """Copy a shipped spec and its solver, for editing."""
    sources = [netspecs.folder(netspec) / name for name in (netspecs.NET_FILE, netspecs.SOLVER_FILE)]
    for source in sources:
        if (folder / source.name).exists():
            raise UserError("this file is already there. Choose another folder.", folder / source.name)
    folder.mkdir(parents=True, exist_ok=True)
    for source in sources:
        click.echo(shutil.copyfile(source, folder / source.name))
    solver = shlex.quote(str(folder / netspecs.SOLVER_FILE))
    click.echo(f"Edit them, then run: sceneparse train --solver {solver} --data DIR", err=True)
