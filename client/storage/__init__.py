"""This user's files: keys, saves, records, packs, preferences and profiles."""
