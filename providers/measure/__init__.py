"""Measures what a provider's schema leaves out, by asking the provider to plan."""
