// The switches at the top: person, language and chat, with their unread marks.

import { byId, element, reconcile } from "./dom.js";
import { become, openChat, seat, unread } from "./seat.js";
import { switchLanguage } from "./server.js";
import { say } from "./words.js";

function drawSwitch(id, items, choose) {
  reconcile(byId(id), items, ({ id, label, chosen, mark }) =>
    element(
      "button",
      { ariaPressed: chosen, onclick: () => choose(id) },
      element("span", {}, label),
      mark && element("mark", {}, mark),
    ),
  );
}

function personMark(person) {
  const { chats, group } = seat.snapshot;
  const mentions = (message) => message.entities?.some((entity) => entity.user?.id === person.id);
  return unread(person, chats[group]).some(mentions) ? "@" : unread(person, chats[person.id]).length;
}

export function drawHeader() {
  const { people, gm, chats, group, languages, language } = seat.snapshot;
  const personItem = (person) => ({
    id: person.id,
    label: person.id === gm ? `${person.first_name} · ${say("gm")}` : person.first_name,
    chosen: person === seat.person,
    mark: personMark(person),
  });
  const chatItem = (chat) => ({
    id: chat.id,
    label: chat.title ?? say("private"),
    chosen: chat === seat.chat,
    mark: unread(seat.person, chat).length,
  });
  drawSwitch("people", people.map(personItem), become);
  drawSwitch("chats", [chats[group], chats[seat.person.id]].map(chatItem), openChat);
  reconcile(
    byId("language"),
    Object.entries(languages),
    ([code, name]) => new Option(name, code, false, code === language),
  );
}

byId("language").onchange = (event) => switchLanguage(event.target.value);
