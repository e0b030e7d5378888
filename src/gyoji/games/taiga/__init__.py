"""House rules for 大河物語: six rows, action and move rights, and 51 skills."""
