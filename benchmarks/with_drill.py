"""Importing this adds the drill to the games. Run, it is `paravent` with the drill."""

from pathlib import Path

import rules

rules.__path__.append(str(Path(__file__).with_name("games")))

if __name__ == "__main__":
    from client.cli import main

    raise SystemExit(main())
