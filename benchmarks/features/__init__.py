"""Times every feature of every game, through each interface that offers it."""
