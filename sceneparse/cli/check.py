from pathlib import Path

import click

from sceneparse.cli.common import PATH, Command, fold_option, labels_option
from sceneparse.cli.tables import echo_table
from sceneparse.errors import raise_together, shape_text


@click.command("check", cls=Command)
@click.argument("folder", type=PATH, metavar="DIR")
@labels_option
@fold_option
def command(folder: Path, labels: str | None, fold: int | None) -> None:
    """Show a dataset's splits, sizes and classes, and list every bad file."""
    from sceneparse.classes import UNLABELLED
    from sceneparse.data.checking import check
    from sceneparse.data.layouts import open_dataset

    dataset = open_dataset(folder, labels, fold)
    census, classes = check(dataset), dataset.classes
    click.echo(f"Photos: {', '.join(f'{len(each):,} {split}' for split, each in dataset.splits.items())}")
    if sizes := census.sizes:
        common = ", ".join(f"{count:,} of {shape_text(size)}" for size, count in sizes.most_common(3))
        ends = [shape_text(end(sizes, key=lambda size: size[0] * size[1])) for end in (min, max)]
        click.echo(f"Sizes (H×W): {common}" + f"; from {ends[0]} to {ends[1]}" * (len(sizes) > 3))
        rows = [("class", "label", "photos", *census.pixels)]
        named = [*zip(range(len(classes)), classes.names, classes.labels, strict=True)]
        for index, name, label in [*named, (UNLABELLED, "(unlabelled)", "")]:
            shares = [f"{x[index] / x.sum():.2%}" if x[index] else "-" for x in census.pixels.values()]
            rows.append((name, str(label), f"{census.photos[index]:,}", *shares))
        click.echo()
        echo_table(rows, text_columns=1)
        click.echo()
    raise_together(census.problems)
    click.echo("Every file is good.")
