from collections.abc import Sequence

import click


def echo_table(rows: Sequence[Sequence[str]], text_columns: int) -> None:
    """Plain text, so that nothing is cut to fit a terminal. Columns after the text align right."""
    widths = [max(len(row[column]) for row in rows) for column in range(len(rows[0]))]
    for row in rows:
        cells = [
            cell.ljust(width) if column < text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        click.echo("  ".join(cells).rstrip())
