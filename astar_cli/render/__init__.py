"""Results to text, records and pictures. Nothing here searches or parses."""
