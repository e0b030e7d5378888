"""MachineWalker: the advanced rules, from the garage to the hex map."""
