"""Training: update rules, rate policies and the loop."""
