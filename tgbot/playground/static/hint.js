// What to try next: the tour's roll and then its fight, or, for whoever starts by themselves, switching person.

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { seat } from "./seat.js";
import { busyWith } from "./server.js";
import { stage } from "./tour.js";
import { say } from "./words.js";

// The scene of the tour that each hint's button sets up.
const OFFERS = { first: "ask", ask: "fight" };

// Each language has its own group, and so its own progress.
const progress = ({ run, group } = seat.snapshot) => recall(run, `hint:${group}`);
const advance = (to, { run, group } = seat.snapshot) => remember(run, `hint:${group}`, to);

let staging = false;

function current() {
  const { chats, group, prepared } = seat.snapshot;
  const { messages } = chats[group];
  const greeting = messages.find((message) => message.text);
  return progress() ?? (messages.at(-1).message_id > prepared || greeting?.edit_date ? "switch" : "first");
}

export function drawHint() {
  if (staging) return;
  const { people, group, gm } = seat.snapshot;
  if (current() === "switch" && seat.person.id !== gm) advance("closed");
  const hint = current();
  byId("hint").hidden = hint === "closed" || seat.chat.id !== group;
  if (hint === "closed") return;
  byId("hint-text").textContent = say(`${hint}_hint`, { name: people[1].first_name });
  byId("hint-next").hidden = !OFFERS[hint];
  if (OFFERS[hint]) byId("hint-next").textContent = say(`try_${OFFERS[hint]}`);
}

function lock(locked) {
  staging = byId("hint-next").disabled = byId("language").disabled = locked;
}

byId("hint-next").onclick = () =>
  busyWith(async () => {
    const scene = OFFERS[current()];
    lock(true);
    advance((await stage(scene)) ? scene : "closed");
    lock(false);
    drawHint();
  });

byId("hint-close").onclick = () => {
  advance("closed");
  drawHint();
};
