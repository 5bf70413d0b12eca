// A first roll and a first fight, set up by typing and tapping as the table's people would.

import { become, seat } from "./seat.js";
import { act } from "./server.js";
import { say } from "./words.js";

const [GM, PLAYER] = [0, 1];

const inGroup = (place, action) => act({ person: seat.snapshot.people[place].id, chat: seat.snapshot.group, ...action });

const types = (place, text) => () => inGroup(place, { do: "write", text });

// A button is found by the verb in its data, which is the same in every language.
const taps = (place, verb) => () => {
  const message = seat.snapshot.chats[seat.snapshot.group].messages.at(-1);
  const buttons = message.reply_markup?.inline_keyboard.flat() ?? [];
  const data = buttons.map((button) => button.callback_data).find((each) => each?.split(":")[3] === verb);
  return data && inGroup(place, { do: "tap", message: message.message_id, data });
};

const scripts = () => ({
  ask: [types(GM, say("tour_party")), types(PLAYER, "/join"), taps(PLAYER, "ready_made"), types(GM, say("tour_ask"))],
  fight: [types(GM, "/fight"), taps(GM, "party"), types(GM, say("tour_npc")), types(GM, "/begin"), types(GM, "/auto")],
});

// Resolves to false if the table has gone its own way, and a step no longer fits.
export async function stage(scene) {
  for (const step of scripts()[scene]) if (!(await step())) return false;
  become(seat.snapshot.people[PLAYER].id);
  return true;
}
