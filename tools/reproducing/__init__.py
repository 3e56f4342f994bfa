"""The experiments of tools/reproduce.py."""
