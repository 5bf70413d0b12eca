import gc


def main() -> None:
    # What is imported lives to the end, and sweeping it as it loads would take much of the start.
    gc.disable()
    from tgbot.host.cli import app

    gc.freeze()
    gc.enable()
    app(prog_name="roundkeeper")


if __name__ == "__main__":
    main()
