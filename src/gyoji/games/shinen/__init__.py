"""深淵 (Shin'en), by the simplified rules for play by chat."""
