"""Retraining, its reports and its models."""
