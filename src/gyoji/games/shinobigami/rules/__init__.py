"""The rulebook, a file a topic. A rule reaches what lies above it only through `moments`."""
