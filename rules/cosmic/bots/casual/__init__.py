"""The casual bot: rules of thumb, applied with a good deal of noise."""
