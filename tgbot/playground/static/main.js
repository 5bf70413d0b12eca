// A Telegram client and nothing more: every rule and every screen is the bot's.

import { drawComposer } from "./composer.js";
import { drawHeader } from "./header.js";
import { drawHint } from "./hint.js";
import { drawHistory } from "./history.js";
import { changes } from "./seat.js";
import { watch } from "./server.js";

for (const draw of [drawHeader, drawHint, drawComposer, drawHistory]) changes.addEventListener("change", draw);
watch();
