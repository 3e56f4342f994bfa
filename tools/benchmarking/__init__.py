"""The contestants of tools/benchmark.py, and how they are timed."""
