"""The reader: the encoder adapted to read claims against whole sources, with a head for each word."""
