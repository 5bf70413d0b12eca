// One message: its bubble, its sender and its keyboard.

import { replyTo } from "./composer.js";
import { byId, element } from "./dom.js";
import { keyboard } from "./keyboard.js";
import { quote } from "./quote.js";
import { seat } from "./seat.js";
import { formatted } from "./text.js";
import { say } from "./words.js";

export const notice = (text) => element("p", { className: "notice" }, text);

function avatar(user) {
  if (user.is_bot) return element("img", { className: "avatar", src: "/static/icon.svg", alt: "" });
  return element("span", { className: "avatar" }, [...user.first_name][0]);
}

function attachment({ file_id, file_name }) {
  return element("a", { className: "file", href: `/api/files/${file_id}`, download: file_name }, file_name);
}

function photo({ file_id, width, height }) {
  const href = `/api/files/${file_id}`;
  return element("a", { href, target: "_blank" }, element("img", { className: "photo", src: href, width, height, alt: "" }));
}

function answered(parent) {
  const onclick = () => byId(`message-${parent.message_id}`)?.scrollIntoView({ block: "center", behavior: "smooth" });
  return Object.assign(quote(parent), { onclick });
}

function bubble(message, signed) {
  const via = message.via_bot && say("via", { bot: message.via_bot.username });
  const heading = [signed && message.from.first_name, via].filter(Boolean).join(" ");
  const text = formatted(message.text ?? message.caption ?? "", message.entities ?? message.caption_entities);
  const time = new Date(message.date * 1000).toLocaleTimeString([], { timeStyle: "short", hourCycle: "h23" });
  return element(
    "div",
    { className: "bubble" },
    heading && element("div", { className: "sender" }, heading),
    message.reply_to_message && answered(message.reply_to_message),
    message.photo && photo(message.photo.at(-1)),
    message.document && attachment(message.document),
    element("div", { className: "text" }, ...text, element("time", {}, time)),
    element("button", {
      className: "answer",
      title: say("reply"),
      ariaLabel: say("reply"),
      onclick: () => replyTo(message),
    }),
  );
}

export function drawMessage(message) {
  if (message.new_chat_members) {
    return notice(say("added", { name: message.from.first_name, member: message.new_chat_members[0].first_name }));
  }
  const own = message.from.id === seat.person.id;
  const signed = !own && message.chat.type !== "private";
  const colour = message.from.is_bot ? "bot" : `colour-${message.from.id % 3}`;
  return element(
    "article",
    { id: `message-${message.message_id}`, className: own ? "own" : colour },
    signed && avatar(message.from),
    element("div", { className: "stack" }, bubble(message, signed), message.reply_markup && keyboard(message)),
  );
}
