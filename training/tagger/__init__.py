"""The network behind the dependency parser and the event labeller."""
