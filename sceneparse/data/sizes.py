from collections.abc import Callable

from sceneparse.spec.schema_pb2 import ResizeParameter

_MOST_ASPECT = 4  # A longer panorama is squeezed, so that memory stays bounded.


def working_size(
    settings: ResizeParameter,
    height: int,
    width: int,
    scale: float = 1,
    least: Callable[[int, int], int] = min,
) -> tuple[int, int]:
    """What a photo is resized to. Whole-number arithmetic, so that it serves an export's free sizes too."""
    multiple = settings.multiple
    if settings.height:
        rows, columns = (
            max(round(side * scale / multiple), 1) * multiple for side in (settings.height, settings.width)
        )
        return rows, columns
    if not settings.shorter_side:
        rows, columns = ((side * round(scale * 1000) + 999) // 1000 for side in (height, width))
        return rows, columns
    cells, shorter = max(round(settings.shorter_side * scale / multiple), 1), least(height, width)
    rows, columns = (
        least((2 * side * cells + shorter) // (2 * shorter), _MOST_ASPECT * cells) * multiple
        for side in (height, width)
    )
    return rows, columns
