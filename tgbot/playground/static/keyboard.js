// The buttons under a message.

import { element } from "./dom.js";
import { follow } from "./links.js";
import { act } from "./server.js";
import { hideToast, toast } from "./toasts.js";

async function press(message, button) {
  hideToast();
  if (button.url) return follow(button.url);
  const answer = await act({ do: "tap", message: message.message_id, data: button.callback_data });
  const { text, url } = answer?.toast ?? {};
  if (url) follow(url);
  if (text) toast(text);
}

function key(message, button) {
  const node = element("button", { className: button.style ?? "" }, element("span", {}, button.text));
  node.classList.toggle("leads-away", !button.callback_data);
  node.onclick = async () => {
    // A second click would queue up behind the first and reach a card that has moved on.
    if (node.classList.contains("waiting")) return;
    node.classList.add("waiting");
    await press(message, button);
    node.classList.remove("waiting");
  };
  return node;
}

export function keyboard(message) {
  const row = (buttons) => element("div", { className: "row" }, ...buttons.map((button) => key(message, button)));
  return element("div", { className: "keyboard" }, ...message.reply_markup.inline_keyboard.map(row));
}
