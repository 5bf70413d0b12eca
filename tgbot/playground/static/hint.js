// What to do first: tap the greeting, then switch person.

import { byId } from "./dom.js";
import { seat } from "./seat.js";
import { say } from "./words.js";

let closed = false;
let switched = false;

export function drawHint() {
  const { chats, group, gm } = seat.snapshot;
  const [greeting, ...later] = chats[group].messages.filter((message) => message.text);
  const begun = later.length > 0 || Boolean(greeting?.edit_date);
  switched ||= seat.person.id !== gm;
  byId("hint").hidden = closed || seat.chat.id !== group || (begun && switched);
  byId("hint-text").textContent = say(begun ? "switch_hint" : "first_hint");
}

byId("hint-close").onclick = () => {
  closed = true;
  drawHint();
};
