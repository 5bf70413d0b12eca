// Where a link or a tapped command leads.

import { openChat, seat } from "./seat.js";
import { act } from "./server.js";

export function follow(address) {
  const url = new URL(address.replace(/^t\.me\//, "https://t.me/"), location.href);
  if (url.host !== "t.me" || url.pathname !== `/${seat.snapshot.bot.username}`) {
    if (/^https?:$/.test(url.protocol)) window.open(url, "_blank", "noopener,noreferrer");
  } else if (url.searchParams.has("startgroup")) {
    openChat(seat.snapshot.group);
  } else {
    openChat(seat.person.id);
    if (url.searchParams.has("start")) act({ do: "write", text: `/start ${url.searchParams.get("start")}` });
  }
}

// In a group, Telegram adds the bot's name to a command that is tapped rather than typed.
export function sendCommand(command) {
  const addressed = seat.chat.type === "private" || command.includes("@");
  act({ do: "write", text: addressed ? command : `${command}@${seat.snapshot.bot.username}` });
}
