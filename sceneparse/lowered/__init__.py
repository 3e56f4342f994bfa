"""Layers that no spec names: the passes put them in place of others."""
