// The open chat's messages, kept in step with edits and deletions.

import { byId, reconcile } from "./dom.js";
import { drawMessage, notice } from "./message.js";
import { seat } from "./seat.js";
import { hideToast } from "./toasts.js";
import { say } from "./words.js";

let shown;
let newest;

export function drawHistory() {
  const { messages } = seat.chat;
  const last = messages.at(-1)?.message_id ?? 0;
  if (shown !== seat.key) {
    byId("messages").replaceChildren();
    hideToast();
  }
  if (messages.length) reconcile(byId("messages"), messages, drawMessage);
  else reconcile(byId("messages"), [say("empty")], notice);
  // The scroller is reversed, so zero is the bottom.
  if (shown !== seat.key || last > newest) byId("history").scrollTop = 0;
  [shown, newest] = [seat.key, last];
}
