// The page's own words.

let words = {};

export const say = (key, values) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export async function speak(language) {
  words = await (await fetch(`/static/words/${language}.json`)).json();
  document.documentElement.lang = language;
  document.title = say("title");
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = say(node.dataset.label);
    node[node.matches("textarea") ? "placeholder" : "title"] = node.ariaLabel;
  }
}
