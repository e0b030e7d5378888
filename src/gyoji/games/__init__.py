"""The rule sets, one folder each, registered by entry point."""
