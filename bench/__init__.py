"""Measures speed and accuracy beside the peer. Run its commands from the repository's root."""
