"""`python -m boulevard` is the `boulevard` command."""

from boulevard.cli import main

if __name__ == "__main__":
    main()
