"""The low-rank adapter that the accurate model merges into its encoder."""
