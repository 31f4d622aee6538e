"""Where the `companion` command starts."""

import gc


def main() -> None:
    # Starting makes little garbage, and looking for it at the usual rate takes a tenth of the time.
    gc.set_threshold(100_000)
    from companion import cli

    cli.main()


if __name__ == "__main__":
    main()
