"""Text on a terminal: the canvas, Markdown, progress bars and standard input."""
