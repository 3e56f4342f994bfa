"""Orders in which to merge regions, and the segments and trees that follow from an order."""
