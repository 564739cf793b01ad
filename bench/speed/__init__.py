"""Times yunhan and the peer in one run, on Linux, and prints Markdown tables."""
