"""Exact odds: whole-number weights over one denominator, made fractions only when read."""
