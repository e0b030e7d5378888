"""A bot that weighs each option by the HP that it is expected to gain or save."""
