class LayerError(ValueError):
    """A mistake in the spec. `field` leads to the line at fault, as in ("crop_param", "offset")."""

    def __init__(self, message: str, *field: str | int) -> None:
        super().__init__(message)
        self.field = field
