// What cards look like. Each function paints an element, so one card can change as it travels.

import { fill, h } from "./dom.js";

export const blank = () => h("span.card");

function paint(element, look, label, ...parts) {
  element.className = `card ${look}`;
  element.setAttribute("aria-label", label);
  if (element.tagName !== "BUTTON") element.setAttribute("role", "img");
  fill(element, parts);
  return element;
}

export const dnupBack = (element = blank()) => paint(element, "back", "a hidden card");

/** A dnup card, from its notation: "7/1". */
export function dnupFace(card, element = blank()) {
  const [up, down] = card.split("/");
  element.dataset.card = card;
  return paint(element, "face", `${up}, with ${down} below`,
    h("span.up", { "data-value": up }, up),
    h("span.down", { "data-value": down }, down));
}

const COLORS = { R: "red", Y: "yellow", G: "green", B: "blue", P: "purple" };
export const colorOf = (card) => COLORS[card[0]];

/** A LUZ card, from its notation: "Y7". */
export function luzFace(card, element = blank()) {
  const [color, value] = [colorOf(card), card.slice(1)];
  element.dataset.color = color;
  return paint(element, "face", `${color} ${value}`, h("span.symbol"), h("span.value", {}, value));
}

export const chanceOf = ({ numerator, denominator }) => numerator / denominator;

/** A LUZ card from behind. Its holder has the `odds` of each value that it can have. */
export function luzBack(color, odds, element = blank()) {
  element.dataset.color = color;
  if (!odds) return paint(element, "blind", color, h("span.symbol"));
  const [low, high] = [odds[0].value, odds.at(-1).value];
  const most = Math.max(...odds.map(chanceOf));
  return paint(element, "blind", low === high ? `${color} ${low}` : `${color}, ${low} to ${high}`,
    h("span.symbol"),
    h("span.range", {}, low === high ? low : `${low}–${high}`),
    low < high && h("span.bars", {}, odds.map((each) => h("i", { "--share": chanceOf(each) / most }))));
}
