"""Repeated passages."""
