"""The stage: pictures, portraits and sound. No rule knows of it."""
