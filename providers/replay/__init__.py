"""Holds tfhush's planner against a real provider. See ../README.md."""
