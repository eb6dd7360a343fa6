"""Trains the streaming recogniser."""
