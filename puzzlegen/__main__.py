"""`python -m puzzlegen` is the `bandida` command."""

from puzzlegen.cli import main

if __name__ == "__main__":
    main()
