// Whose phone this is now, which chat is open, and what each person has read.

import { recall, remember } from "./memory.js";

let lastRead = {};
let place = 0;
let inPrivate = false;

export const seat = {
  snapshot: null,
  get person() {
    return this.snapshot.people[place];
  },
  get chat() {
    return this.snapshot.chats[inPrivate ? this.person.id : this.snapshot.group];
  },
  get key() {
    return `${this.person.id}:${this.chat.id}`;
  },
};

export const changes = new EventTarget();

export function show(snapshot) {
  const before = !seat.snapshot && recall(snapshot.run, "seat");
  if (before) ({ place, inPrivate, lastRead } = before);
  seat.snapshot = snapshot;
  lastRead[seat.key] = seat.chat.messages.at(-1)?.message_id ?? 0;
  remember(snapshot.run, "seat", { place, inPrivate, lastRead });
  changes.dispatchEvent(new Event("change"));
}

export function become(personId) {
  place = seat.snapshot.people.findIndex((person) => person.id === personId);
  show(seat.snapshot);
}

export function openChat(chatId) {
  inPrivate = chatId !== seat.snapshot.group;
  show(seat.snapshot);
}

export function unread(person, chat) {
  const read = lastRead[`${person.id}:${chat.id}`] ?? 0;
  return chat.messages.filter((message) => message.message_id > read && message.from.id !== person.id);
}
