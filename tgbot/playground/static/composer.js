// Writing: the input, replies and files. Each person keeps a draft in each chat.

import { byId } from "./dom.js";
import { sendCommand } from "./links.js";
import { quote } from "./quote.js";
import { seat } from "./seat.js";
import { act } from "./server.js";
import { hideSuggestions, suggest, toggleCommands } from "./suggestions.js";
import { toast } from "./toasts.js";
import { say } from "./words.js";

const MAX_FILE_BYTES = 20 * 2 ** 20;

const input = byId("input");
const drafts = new Map();
let draft;

function setText(text) {
  draft.text = input.value = text;
  input.style.height = "";
  if (text) input.style.height = `${input.scrollHeight}px`;
  suggest(text, () => setText(""));
}

function setReply(message) {
  draft.parent = message;
  byId("reply").hidden = !message;
  byId("reply-quote").replaceChildren(message ? quote(message) : "");
}

export function replyTo(message) {
  setReply(message);
  input.focus();
}

async function send(file) {
  const sent = draft;
  const { text, parent } = sent;
  if (!text.trim() && !file) return;
  setText("");
  setReply(null);
  const answer = await act({ do: "write", text, reply_to: parent?.message_id, file });
  if (!answer && draft === sent && !draft.text) setText(text);
}

function sendFile(file) {
  if (file.size > MAX_FILE_BYTES) return toast(say("too_big"));
  const reader = new FileReader();
  reader.onload = () => send({ name: file.name, data: reader.result.split(",")[1] ?? "" });
  reader.onerror = () => toast(say("failed"));
  reader.readAsDataURL(file);
}

export function drawComposer() {
  const last = seat.chat.messages.at(-1);
  byId("start").hidden = Boolean(last);
  byId("composer").hidden = !last;
  if (!drafts.has(seat.key)) drafts.set(seat.key, { text: "" });
  if (draft !== drafts.get(seat.key)) {
    draft = drafts.get(seat.key);
    setText(draft.text);
    setReply(draft.parent);
  }
}

input.oninput = () => setText(input.value);
input.onkeydown = (event) => {
  if (event.key === "Escape") {
    hideSuggestions();
    setReply(null);
  } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    send();
  }
};
byId("send").onclick = () => send();
byId("start").onclick = () => sendCommand("/start");
byId("menu").onclick = toggleCommands;
byId("history").onpointerdown = hideSuggestions;
byId("reply-close").onclick = () => setReply(null);
byId("attach").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  if (target.files.length) sendFile(target.files[0]);
  target.value = "";
};
