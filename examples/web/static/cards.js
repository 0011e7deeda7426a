// What cards look like. Each function paints an element, so one card can change as it travels.

import { fill, h } from "./dom.js";
import { _, listed } from "./words.js";

const blank = () => h("span.card");

function paint(element, look, label, ...parts) {
  element.className = `card ${look}`;
  element.setAttribute("aria-label", label);
  if (element.tagName !== "BUTTON") element.setAttribute("role", "img");
  fill(element, parts);
  return element;
}

export const dnupBack = (element = blank()) => paint(element, "back", _("a hidden card"));

/** A dnup card, from its notation: "7/1". */
export function dnupFace(card, element = blank()) {
  const [up, down] = card.split("/");
  element.dataset.card = card;
  return paint(element, "face", _("{up}, with {down} below", { up, down }),
    h("span.up", { "data-value": up }, up),
    h("span.down", { "data-value": down }, down));
}

const COLORS = { R: "red", Y: "yellow", G: "green", B: "blue", P: "purple" };
export const colorOf = (card) => COLORS[card[0]];
export const COLOR_NAMES = { red: _("red"), yellow: _("yellow"), green: _("green"), blue: _("blue"), purple: _("purple") };

export const SYMBOLS = { red: "●", yellow: "★", green: "▲", blue: "■", purple: "◆" };
const symbol = (color) => h("span.symbol", { "data-symbol": SYMBOLS[color] });

const luzName = (card) => _("{color} {value}", { color: COLOR_NAMES[colorOf(card)], value: card.slice(1) });

/** A LUZ card, from its notation: "Y7". */
export function luzFace(card, element = blank()) {
  element.dataset.color = colorOf(card);
  return paint(element, "face", luzName(card), symbol(colorOf(card)), h("span.value", {}, card.slice(1)));
}

export const chanceOf = ({ numerator, denominator }) => numerator / denominator;

/** A LUZ card from behind. Its holder sees each value that it can have, on a bar for its `odds`. */
export function luzBack(color, odds, element = blank()) {
  element.dataset.color = color;
  if (!odds) return paint(element, "blind", COLOR_NAMES[color], symbol(color));
  const most = Math.max(...odds.map(chanceOf));
  const columns = odds.length > 4 ? 2 : 1;
  const value = listed(odds.map((each) => each.value), "disjunction");
  return paint(element, "blind", _("{color} {value}", { color: COLOR_NAMES[color], value }),
    symbol(color),
    h("span.range", { "--across": columns, "--down": Math.ceil(odds.length / columns) },
      odds.map((each) => h("i", { "--share": chanceOf(each) / most }, each.value))));
}
