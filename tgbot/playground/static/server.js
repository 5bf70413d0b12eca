// Talking to the playground, one request at a time so that answers never cross.

import { byId } from "./dom.js";
import { seat, show } from "./seat.js";
import { toast } from "./toasts.js";
import { say, speak } from "./words.js";

const POLL_MILLISECONDS = 1000;

let language = location.hash.slice(1) || navigator.language.split("-")[0];
let queue = Promise.resolve();
let awaited = 0;

function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(reportError);
  return result;
}

export async function busyWith(work) {
  document.body.ariaBusy = ++awaited > 0;
  try {
    return await work();
  } finally {
    document.body.ariaBusy = --awaited > 0;
  }
}

const busyInTurn = (work) => busyWith(() => inTurn(work));

async function request(address, options) {
  try {
    const response = await fetch(address, options);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

async function refresh() {
  const snapshot = await request(`/api/snapshot?${new URLSearchParams({ language })}`);
  byId("offline").hidden = Boolean(snapshot);
  if (!snapshot) return;
  if (seat.snapshot && seat.snapshot.run !== snapshot.run) return location.reload();
  if (seat.snapshot?.language !== snapshot.language) await speak(snapshot.language);
  show(snapshot);
}

// Resolves, once the bot's reaction is on the page, to the answer, or to null if the action failed.
export function act(action) {
  const body = JSON.stringify({ person: seat.person.id, chat: seat.chat.id, ...action });
  return busyInTurn(async () => {
    const answer = await request("/api/actions", { method: "POST", body });
    if (!answer) toast(say("failed"));
    await refresh();
    return answer;
  });
}

export function switchLanguage(code) {
  language = code;
  history.replaceState(null, "", `#${code}`);
  return busyInTurn(refresh);
}

// Polling brings what happens in another tab, and whatever the bot does late.
export async function watch() {
  await busyInTurn(refresh);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (!document.hidden) await inTurn(refresh);
  }
}
