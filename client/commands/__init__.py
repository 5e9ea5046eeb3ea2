"""One module for each word that may follow `paravent`."""
