"""Whole answers of assistants, with labelled claims and small faulty edits of them."""
