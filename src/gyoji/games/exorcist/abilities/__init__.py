"""Arts, skills and weapon quirks, which join the rules at their moments."""
