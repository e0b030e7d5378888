"""A seat's log and replay, as files to keep."""
