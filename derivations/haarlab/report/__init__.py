"""Presentation: text, LaTeX, HTML and plots. Nothing here decides a status."""
