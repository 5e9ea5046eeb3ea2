"""Each "cannot" of docs/trust.md, tried by a modified host or guest."""
