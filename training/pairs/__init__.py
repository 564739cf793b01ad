"""Seeded generators of entailment training pairs. Every label follows from the rule that made the pair."""
