"""Generates service dialogues, for synthetic speech and for the text models."""
