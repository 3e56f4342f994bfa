"""Scores and regions to labels."""
