from tgbot.cli import app

app(prog_name="roundkeeper")
