"""The story around the fights, for every game: scenes, the cast, handouts and the ending."""
