"""The operations that phases and effects share: asking, moving pawns, drawing, scoring."""
