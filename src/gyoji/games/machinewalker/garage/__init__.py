"""Characters, machines and crews before the battle: what may be built, and at what price."""
