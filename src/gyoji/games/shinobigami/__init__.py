"""シノビガミ: ninja fights by secret plots and a grid of skills."""
