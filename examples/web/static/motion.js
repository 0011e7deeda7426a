// Pauses, and cards that fly from where they were to where they are.

import { $$ } from "./dom.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let pace = 1;

export function setPace(scale) {
  pace = scale;
}

export async function pause(milliseconds) {
  if (pace && !document.hidden) await new Promise((done) => setTimeout(done, milliseconds * pace));
}

/** Call `change`, which moves card elements about, and show each one travelling there. */
export async function rearrange(change, { turning = [] } = {}) {
  const before = new Map($$("#board .card").map((card) => [card, card.getBoundingClientRect()]));
  change();
  const duration = turning.length ? 850 : 400;
  if (pace && !reducedMotion.matches) {
    for (const [card, from] of before) {
      if (card.isConnected) fly(card, from, turning.includes(card), duration * pace);
    }
  }
  await pause(duration);
}

function fly(card, from, turns, duration) {
  const to = card.getBoundingClientRect();
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  if (!x && !y && !turns) return;
  const start = `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
  const frames = [
    { transform: `${start} rotate(${turns ? -180 : 0}deg)`, easing: "ease-in-out" },
    // A card turns over where it lay, while it is still big enough to read, and then leaves.
    ...(turns ? [{ transform: `${start} rotate(0deg)`, offset: 0.55, easing: "ease-in-out" }] : []),
    { transform: "translate(0) scale(1) rotate(0deg)" },
  ];
  card.classList.toggle("flying", turns || Math.abs(y) > to.height / 2);
  card.animate(frames, duration).onfinish = () => card.classList.remove("flying");
}
