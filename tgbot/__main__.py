import gc


def main() -> None:
    # What is imported lives to the end, and sweeping it as it loads would take much of the start.
    gc.disable()
    from tgbot.app import FEATURES
    from tgbot.host.cli import app

    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()
    app(prog_name="roundkeeper", obj=FEATURES)


if __name__ == "__main__":
    main()
