// The list above the input: the command menu, or the results of an inline search.

import { byId, element } from "./dom.js";
import { sendCommand } from "./links.js";
import { seat } from "./seat.js";
import { act } from "./server.js";
import { say } from "./words.js";

const list = byId("suggestions");
// Counts what the list has shown, so that the answer to an earlier search is dropped.
let generation = 0;

function fill(rows) {
  generation += 1;
  list.replaceChildren(...rows);
  list.hidden = !rows.length;
}

function row(title, description, onclick) {
  return element("button", { onclick }, element("b", {}, title), element("span", {}, description));
}

export const hideSuggestions = () => fill([]);

function listCommands(beginning, onChosen) {
  const choose = (name) => {
    onChosen();
    sendCommand(`/${name}`);
  };
  const commands = seat.chat.commands.filter(([name]) => name.startsWith(beginning.toLowerCase()));
  fill(commands.map(([name, description]) => row(`/${name}`, description, () => choose(name))));
}

async function listResults(text, onChosen) {
  const choose = (result) => {
    onChosen();
    act({ do: "share", result });
  };
  const asked = ++generation;
  const answer = await act({ do: "search", text });
  if (asked !== generation || !answer) return;
  const rows = answer.results.map(({ id, title, description }) => row(title, description, () => choose(id)));
  fill(rows.length ? rows : [element("p", {}, say("no_results"))]);
}

export function toggleCommands() {
  if (list.hidden) listCommands("", hideSuggestions);
  else hideSuggestions();
}

export function suggest(typed, onChosen) {
  const inline = `@${seat.snapshot.bot.username} `;
  if (typed.toLowerCase().startsWith(inline)) listResults(typed.slice(inline.length), onChosen);
  else if (/^\/\w*$/.test(typed)) listCommands(typed.slice(1), onChosen);
  else hideSuggestions();
}
