"""Scores and pictures of predicted labels."""
