"""Messages in Japanese and English, and text as people type it."""
