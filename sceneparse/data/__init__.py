"""Datasets, from files to batches."""
