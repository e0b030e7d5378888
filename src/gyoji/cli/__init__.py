"""The gyoji command."""
